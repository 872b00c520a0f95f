package dev.tutti.replay;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tutti.cli.timeline.Timeline;
import dev.tutti.diagnostics.journal.Entry;
import dev.tutti.diagnostics.journal.EntryReader;
import dev.tutti.diagnostics.journal.Journal;
import dev.tutti.diagnostics.journal.JournalException;
import dev.tutti.diagnostics.replay.ReplayStop;
import dev.tutti.simulator.Simulator;
import dev.tutti.simulator.trace.Trace;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.zip.CRC32C;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** Damaged input gets a message that names the cause, and never gives a wrong record. */
class DamageTest {
  private static final String RANK_0 = "rank-0.journal";

  private final byte[] sound = Files.readAllBytes(Journals.VERSION_1.resolve(RANK_0));
  private final List<byte[]> frames = framesOf(sound);
  private final List<Entry> entries = new ArrayList<>();

  DamageTest() throws IOException {
    read(sound, sound.length, entries);
  }

  /** The helpers below know only docs/internals/journal-format.md. */
  @Example
  void theFileIsLaidOutAsDocumented() {
    assertThat(fileOf(1, frames)).isEqualTo(sound);
    assertThat(frames).hasSameSizeAs(entries);
  }

  @Property(tries = 300)
  void aCutFileGivesEveryWholeRecord(
      @ForAll @IntRange(max = 99_999) int position, @ForAll boolean lengthIsKnown) {
    byte[] cut = Arrays.copyOf(sound, position % sound.length);
    int whole = 0;
    int end = 16;
    while (end + 12 + frames.get(whole).length <= cut.length) {
      end += 12 + frames.get(whole++).length;
    }
    List<Entry> got = new ArrayList<>();
    Throwable thrown = catchThrowable(() -> read(cut, lengthIsKnown ? sound.length : 0, got));
    assertThat(got).isEqualTo(entries.subList(0, whole));
    if (lengthIsKnown) {
      assertThat(thrown).hasMessageContaining("is truncated: it has " + cut.length + " bytes");
    } else if (end != cut.length) {
      assertThat(thrown).hasMessageContaining("ends within a record");
    } else {
      assertThat(thrown).isNull();
    }
  }

  @Property(tries = 500)
  void anyChangedByteIsFound(
      @ForAll @IntRange(max = 99_999) int position,
      @ForAll @IntRange(min = 1, max = 255) int bits) {
    byte[] changed = sound.clone();
    changed[position % sound.length] ^= (byte) bits;
    requireCorrupted(changed);
  }

  @Property(tries = 100)
  void aFrameThatIsLostOrDoubledIsFound(@ForAll @IntRange int choice, @ForAll boolean isLost) {
    int index = choice % (frames.size() - 1);
    int start = fileOf(1, frames.subList(0, index)).length;
    int end = start + 12 + frames.get(index).length;
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    file.write(sound, 0, isLost ? start : end);
    file.write(sound, isLost ? end : start, sound.length - (isLost ? end : start));
    requireCorrupted(file.toByteArray());
  }

  /** With right checksums, wrong contents reach the parser, the replay and the page. */
  @Property(tries = 120)
  void nonsenseWithRightChecksumsBreaksNothing(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    List<byte[]> forged = new ArrayList<>(frames);
    int index = random.nextInt(forged.size());
    byte[] frame = forged.get(index).clone();
    int place = random.nextInt(Math.min(frame.length, 24));
    forged.set(index, frame);
    switch (random.nextInt(5)) {
      case 0 -> forged.remove(index);
      case 1 -> forged.add(index, frames.get(random.nextInt(frames.size())));
      case 2 -> frame[place] = (byte) random.nextInt(16);
      case 3 -> frame[place] = (byte) random.nextInt();
      default -> forged.set(index, withHugeNumber(frame, place, 4 + random.nextInt(6)));
    }
    try (Journals journal = Journals.copyOfVersion1()) {
      Files.write(journal.folder.resolve(RANK_0), fileOf(1, forged));
      Timeline.of(Journal.open(journal.folder)).trace().writePage(Writer.nullWriter());
      Throwable thrown = catchThrowable(() -> Journals.replay(journal.folder, 0, Tour::run));
      // The program itself may choke on a wrong answer, but the journal's own code may not.
      if (thrown != null && !(thrown instanceof ReplayStop || thrown instanceof JournalException)) {
        assertThat(
                thrown.getStackTrace()[0].getClassName().endsWith(".Thrown")
                    || !isFromJournal(thrown))
            .as(() -> thrown + " at " + Arrays.toString(thrown.getStackTrace()))
            .isTrue();
      }
    }
  }

  @Property(tries = 100)
  void otherFilesAreForeign(@ForAll byte[] bytes) {
    byte[] file = Arrays.copyOf(bytes, bytes.length + 2);
    assertThatThrownBy(() -> read(file, 0, new ArrayList<>()))
        .hasMessageContaining("is not a Tutti journal");
  }

  @Example
  void aReplayNamesTheCause() throws IOException {
    requireReplayFails(
        RANK_0,
        _ -> fileOf(3, frames),
        "has format version 3, but this release reads up to version 2");
    requireReplayFails("job.journal", file -> fileOf(7, framesOf(file)), "has format version 7");
    requireReplayFails("job.journal", _ -> sound, "is not the file of a job");
    requireReplayFails("job.journal", _ -> new byte[0], "truncated");
    requireReplayFails(RANK_0, _ -> "text\n".getBytes(US_ASCII), "is not a Tutti journal");
    requireReplayFails(RANK_0, file -> Arrays.copyOf(file, file.length / 2), "is truncated");
    requireReplayFails(RANK_0, _ -> fileOf(1, frames.subList(0, 9)), "is truncated");
    requireReplayFails(
        RANK_0,
        file -> Arrays.copyOf(file, file.length + 64),
        "is corrupted at byte " + sound.length);
  }

  @Example
  void filesOfOtherJobsAndRanksAreRefused() throws IOException {
    try (Journals journal = Journals.copyOfVersion1();
        Journals other = new Journals()) {
      other.record(Simulator.of(Tour.RANKS), Tour.RANKS, Tour::run);
      Path folder = journal.folder;
      Files.move(
          folder.resolve("rank-2.journal"),
          folder.resolve("rank-1.journal"),
          StandardCopyOption.REPLACE_EXISTING);
      Files.copy(
          other.folder.resolve(RANK_0),
          folder.resolve(RANK_0),
          StandardCopyOption.REPLACE_EXISTING);
      Timeline timeline = Timeline.of(Journal.open(folder));
      assertThat(timeline.isDamaged()).isTrue();
      assertThat(timeline.problems())
          .containsExactly(
              folder.resolve(RANK_0) + " is not the file of a rank of this job",
              folder.resolve("rank-1.journal") + " is the file of rank 2",
              folder.resolve("rank-2.journal") + " is missing from its journal");
    }
  }

  @Example
  void anUnfinishedJobFileCostsNoRecord() throws IOException {
    try (Journals journal = Journals.copyOfVersion1()) {
      Path job = journal.folder.resolve("job.journal");
      Files.write(job, Arrays.copyOf(Files.readAllBytes(job), (int) Files.size(job) - 3));
      assertThat(Journal.open(journal.folder).warning().orElseThrow()).contains("truncated");
      assertThat(Journals.replay(journal.folder, 1, Tour::run)).isNotEmpty();
    }
  }

  @Example
  void anyChangedByteOfTheJobsEndIsOnlyAWarning() throws IOException {
    try (Journals journal = Journals.copyOfVersion1()) {
      Path job = journal.folder.resolve("job.journal");
      byte[] whole = Files.readAllBytes(job);
      for (int at = fileOf(1, framesOf(whole).subList(0, 1)).length; at < whole.length; at++) {
        byte[] changed = whole.clone();
        changed[at] ^= 1;
        Files.write(job, changed);
        assertThat(Journal.open(journal.folder).warning().orElseThrow()).contains("corrupted");
      }
      assertThat(Journals.replay(journal.folder, 1, Tour::run)).isNotEmpty();
      Trace trace = Timeline.of(Journal.open(journal.folder)).trace();
      assertThat(trace.calls()).extracting(Trace.Call::rank).contains(0, 1, 2);
      assertThat(trace.failure().orElseThrow().description())
          .isEqualTo("how the job ended cannot be read");
    }
  }

  private static boolean isFromJournal(Throwable thrown) {
    return Arrays.stream(thrown.getStackTrace())
        .map(StackTraceElement::getClassName)
        .filter(name -> name.startsWith("dev.tutti."))
        .limit(1)
        .anyMatch(name -> name.startsWith("dev.tutti.diagnostics."));
  }

  private void requireCorrupted(byte[] file) {
    List<Entry> got = new ArrayList<>();
    assertThatThrownBy(() -> read(file, 0, got))
        .isInstanceOf(JournalException.class)
        .hasMessageContaining("corrupted");
    assertThat(got).isEqualTo(entries.subList(0, got.size()));
  }

  private static void requireReplayFails(String name, UnaryOperator<byte[]> damage, String text)
      throws IOException {
    try (Journals journal = Journals.copyOfVersion1()) {
      Path file = journal.folder.resolve(name);
      Files.write(file, damage.apply(Files.readAllBytes(file)));
      assertThatThrownBy(() -> Journals.replay(journal.folder, 0, Tour::run))
          .isInstanceOfAny(JournalException.class, ReplayStop.class)
          .hasMessageContainingAll(file.toString(), text);
    }
  }

  private static void read(byte[] file, long writtenBytes, List<Entry> into) {
    try (EntryReader reader = new EntryReader(new ByteArrayInputStream(file), "it", writtenBytes)) {
      for (Optional<Entry> next = reader.next(); next.isPresent(); next = reader.next()) {
        reader.skipData();
        into.add(next.get());
      }
    }
  }

  private static byte[] withHugeNumber(byte[] frame, int place, int moreBytes) {
    byte[] longer = new byte[frame.length + moreBytes];
    Arrays.fill(longer, (byte) 0xfe);
    System.arraycopy(frame, 0, longer, 0, place);
    System.arraycopy(frame, place, longer, place + moreBytes, frame.length - place);
    return longer;
  }

  private static List<byte[]> framesOf(byte[] file) {
    List<byte[]> frames = new ArrayList<>();
    ByteBuffer in = ByteBuffer.wrap(file).order(LITTLE_ENDIAN);
    for (int at = 16; at < file.length; at += 12 + frames.getLast().length) {
      frames.add(Arrays.copyOfRange(file, at + 8, at + 8 + (in.getInt(at) & 0x7fffffff)));
    }
    return frames;
  }

  /** A file in which each frame is a record. */
  private static byte[] fileOf(int version, List<byte[]> frames) {
    int size = 16 + frames.stream().mapToInt(frame -> 12 + frame.length).sum();
    ByteBuffer out = ByteBuffer.allocate(size).order(LITTLE_ENDIAN);
    out.put("TUTTIJNL".getBytes(US_ASCII)).putInt(version).putInt(checksum(out, 0, 0, 12));
    for (byte[] frame : frames) {
      int at = out.position();
      out.putInt(frame.length | 0x80000000).putInt(checksum(out, at, at, 4));
      out.put(frame).putInt(checksum(out, at, at + 8, frame.length));
    }
    return out.array();
  }

  private static int checksum(ByteBuffer file, long frameStart, int from, int length) {
    CRC32C crc = new CRC32C();
    crc.update(ByteBuffer.allocate(8).order(LITTLE_ENDIAN).putLong(0, frameStart));
    crc.update(file.slice(from, length));
    return (int) crc.getValue();
  }
}
