package dev.tutti.gpu.direct;

/** An allocation's IPC handle, or no words and the reason. */
@SuppressWarnings("ArrayRecordComponent") // Never changed or compared.
record IpcHandle(long[] words, String whyNone) {
  static IpcHandle of(long[] words) {
    return new IpcHandle(words, "");
  }

  static IpcHandle none(String why) {
    return new IpcHandle(new long[0], why);
  }

  boolean exists() {
    return words.length > 0;
  }
}
