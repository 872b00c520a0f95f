package dev.tutti.launcher.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("extended")
class JvmOptionsTest {
  private static final String CACHE_PROPERTY = "tutti.rank.cache";

  @TempDir Path folder;

  @AfterEach
  void forgetCache() {
    System.clearProperty(CACHE_PROPERTY);
  }

  @Test
  void theCacheStaysOnBesideEveryOptionThatAllowsIt() throws Exception {
    Path cache = folder.resolve("rank.aot");
    List<String> words = new ArrayList<>(RankJvm.ALWAYS);
    words.addAll(List.of("-XX:AOTCacheOutput=" + cache, RankCache.EXPORT, "-version"));
    Process training =
        new ProcessBuilder(JavaCommand.of(words, folder))
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("log").toFile())
            .start();
    assertThat(training.waitFor()).isZero();
    System.setProperty(CACHE_PROPERTY, cache.toString());

    assertThat(cacheBeside("-Da=1")).contains("-XX:AOTCache=" + cache);
    assertThat(cacheBeside("-Xmx1g", "-ea")).contains("-XX:AOTCache=" + cache);
    assertThat(cacheBeside("-Xshare:off")).isEmpty();
    assertThat(cacheBeside("-XX:-UseCompressedOops")).isEmpty();
    assertThat(cacheBeside("-javaagent:absent.jar")).isEmpty();
    assertThat(cacheBeside("-XX:AOTCache=" + folder.resolve("own.aot"))).isEmpty();
  }

  private List<String> cacheBeside(String... options) throws IOException {
    return JvmOptions.check(List.of(options), "", folder);
  }
}
