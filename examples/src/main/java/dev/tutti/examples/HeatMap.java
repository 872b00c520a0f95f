package dev.tutti.examples;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.DeflaterOutputStream;

/** Writes a square of temperatures as a PNG. ImageIO would need a runtime with java.desktop. */
final class HeatMap {
  private static final long PNG_SIGNATURE = 0x89504e470d0a1a0aL;

  // Eight bits a channel, RGB, deflate, the standard filters, not interlaced.
  private static final byte[] FORMAT = {8, 2, 0, 0, 0};
  private static final int NO_FILTER = 0;

  private HeatMap() {}

  /** Black is 0, and the hottest cell is white, by way of red and yellow. */
  static void write(double[] cells, int size, Path file) throws IOException {
    double hottest = Arrays.stream(cells).reduce(Double.MIN_NORMAL, Math::max);
    ByteArrayOutputStream pixels = new ByteArrayOutputStream();
    try (OutputStream deflater = new DeflaterOutputStream(pixels)) {
      byte[] line = new byte[3 * size];
      for (int row = 0; row < size; row++) {
        for (int i = 0; i < line.length; i++) {
          double level = 3 * cells[row * size + i / 3] / hottest - i % 3;
          line[i] = (byte) Math.round(255 * Math.clamp(level, 0, 1));
        }
        deflater.write(NO_FILTER);
        deflater.write(line);
      }
    }
    try (DataOutputStream out = new DataOutputStream(Files.newOutputStream(file))) {
      out.writeLong(PNG_SIGNATURE);
      ByteBuffer header = ByteBuffer.allocate(2 * Integer.BYTES + FORMAT.length);
      writeChunk(out, "IHDR", header.putInt(size).putInt(size).put(FORMAT).array());
      writeChunk(out, "IDAT", pixels.toByteArray());
      writeChunk(out, "IEND", new byte[0]);
    }
  }

  private static void writeChunk(DataOutputStream out, String type, byte[] data)
      throws IOException {
    CRC32 checksum = new CRC32();
    checksum.update(type.getBytes(US_ASCII));
    checksum.update(data);
    out.writeInt(data.length);
    out.writeBytes(type);
    out.write(data);
    out.writeInt((int) checksum.getValue());
  }
}
