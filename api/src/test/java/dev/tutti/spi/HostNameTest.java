package dev.tutti.spi;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class HostNameTest {
  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "only Linux has two ways to compare")
  void theWayOfOtherSystemsGivesTheKernelsName() throws Exception {
    assertThat(HostName.fromUname()).isEqualTo(HostName.ofThisMachine());
  }
}
