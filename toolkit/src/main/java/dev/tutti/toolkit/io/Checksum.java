package dev.tutti.toolkit.io;

import java.util.HexFormat;
import java.util.zip.CRC32;

/** A file's size and CRC-32. */
public record Checksum(long size, int crc) {
  public static Checksum of(byte[] bytes) {
    CRC32 crc = new CRC32();
    crc.update(bytes);
    return new Checksum(bytes.length, (int) crc.getValue());
  }

  /** As a manifest has it. */
  @Override
  public String toString() {
    return size + " " + HexFormat.of().toHexDigits(crc);
  }
}
