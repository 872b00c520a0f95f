package dev.tutti.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tutti.codec.FormatException.Reason;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.zip.CRC32;

/**
 * A tag for one of a sealed interface's classes, and then the value. The tag is a checksum of the
 * class's name, so it stays when other classes are added or reordered.
 */
final class SealedFormat implements Format<Object> {
  private record Variant(int tag, Format<Object> format) {}

  private final Class<?> type;
  private final List<Variant> variants = new ArrayList<>();

  SealedFormat(Class<?> type, Collection<Format<Object>> formats) {
    this.type = type;
    List<Integer> shortTags =
        formats.stream().map(format -> checksum(format.type().getSimpleName())).toList();
    for (Format<Object> format : formats) {
      int tag = shortTags.get(variants.size());
      boolean isUnique = shortTags.indexOf(tag) == shortTags.lastIndexOf(tag);
      variants.add(new Variant(isUnique ? tag : checksum(format.type().getName()), format));
    }
  }

  boolean hasDistinctTags() {
    return variants.stream().map(Variant::tag).distinct().count() == variants.size();
  }

  @Override
  public Class<?> type() {
    return type;
  }

  @Override
  public String shape() {
    return "sealed";
  }

  @Override
  public void write(Object value, MessageOutput out) throws IOException {
    for (Variant variant : variants) {
      if (variant.format.type().isInstance(value)) {
        out.writeInt(variant.tag);
        variant.format.write(value, out);
        return;
      }
    }
    throw new FormatException(
        Reason.BAD_VALUE, value.getClass().getName() + " is not a " + type.getName());
  }

  @Override
  public Object read(MessageInput in) throws IOException {
    int tag = in.readInt();
    for (Variant variant : variants) {
      if (variant.tag == tag) {
        return variant.format.read(in);
      }
    }
    throw new FormatException(
        Reason.OTHER_TYPE,
        "the sender's value is none of the classes that %s permits here, which are %s"
            .formatted(
                type.getSimpleName(),
                variants.stream().map(each -> each.format.type().getSimpleName()).toList()));
  }

  private static int checksum(String name) {
    CRC32 checksum = new CRC32();
    checksum.update(name.getBytes(UTF_8));
    return (int) checksum.getValue();
  }
}
