<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.tutti</groupId>
  <artifactId>tutti-parent</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>

  <name>Tutti</name>
  <description>Message passing for the JVM, with the same bits in the simulator and in production.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
    </license>
  </licenses>

  <modules>
    <module>bom</module>
    <module>api</module>
    <module>engine</module>
    <module>launcher</module>
    <module>diagnostics</module>
    <module>simulator</module>
    <module>shared-memory</module>
    <module>transport-shm</module>
    <module>transport-mpi</module>
    <module>gpu</module>
    <module>compat/core</module>
    <module>compat/openmpi</module>
    <module>compat/mpj</module>
    <module>examples</module>
    <module>property-tests</module>
    <module>cli</module>
    <module>bench</module>
  </modules>

  <properties>
    <maven.compiler.release>25</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <build.folder>target</build.folder>
    <!-- When the sources, the Javadoc and the archive are packed. With none, their plugins are not even loaded. -->
    <release.phase>package</release.phase>
    <!-- CI adds the extended tests with -Pextended. The slow ones run with -Dgroups=slow -DexcludedGroups= -->
    <excludedGroups>slow,extended</excludedGroups>
    <test.forks>1</test.forks>
    <test.flags/>
    <surefire.timeout>600</surefire.timeout>
    <test.timeout>120</test.timeout>
    <errorprone.flags>-Xplugin:ErrorProne</errorprone.flags>
    <!-- Later jqwik versions have other terms of use and print unrelated text into test output. -->
    <jqwik.version>1.9.3</jqwik.version>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>5.14.5</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>dev.tutti</groupId>
        <artifactId>tutti-api</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tutti</groupId>
        <artifactId>tutti-engine</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tutti</groupId>
        <artifactId>tutti-launcher</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tutti</groupId>
        <artifactId>tutti-diagnostics</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tutti</groupId>
        <artifactId>tutti-simulator</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tutti</groupId>
        <artifactId>tutti-shared-memory</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tutti</groupId>
        <artifactId>tutti-transport-shm</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tutti</groupId>
        <artifactId>tutti-transport-mpi</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tutti</groupId>
        <artifactId>tutti-gpu</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tutti</groupId>
        <artifactId>tutti-compat-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tutti</groupId>
        <artifactId>tutti-compat-openmpi</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tutti</groupId>
        <artifactId>tutti-compat-mpj</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tutti</groupId>
        <artifactId>tutti-examples</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tutti</groupId>
        <artifactId>tutti-property-tests</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.0</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <version>${jqwik.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.6</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <directory>${project.basedir}/${build.folder}</directory>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.3.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
        <configuration>
          <useModulePath>false</useModulePath>
          <compilerArgs>
            <!-- Otherwise each + of strings links method handles on first use, for milliseconds. -->
            <arg>-XDstringConcat=inline</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.4.2</version>
      </plugin>
      <plugin>
        <artifactId>maven-install-plugin</artifactId>
        <version>3.1.4</version>
      </plugin>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
        <version>3.3.1</version>
        <executions>
          <execution>
            <id>sources</id>
            <phase>${release.phase}</phase>
            <goals>
              <goal>jar-no-fork</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
        <version>3.12.0</version>
        <executions>
          <execution>
            <id>javadoc</id>
            <phase>${release.phase}</phase>
            <goals>
              <goal>jar</goal>
            </goals>
          </execution>
        </executions>
        <configuration>
          <!-- A test requires Javadoc on the exported API. A tag for every parameter would only repeat it. -->
          <doclint>all,-missing</doclint>
          <quiet>true</quiet>
          <notimestamp>true</notimestamp>
          <use>false</use>
          <!-- These are exported to Tutti's own modules only. -->
          <excludePackageNames>dev.tutti.engine.algorithm:dev.tutti.engine.call:dev.tutti.engine.front:dev.tutti.engine.link:dev.tutti.engine.matching:dev.tutti.engine.session:dev.tutti.engine.version:dev.tutti.launcher.process:dev.tutti.output:dev.tutti.process</excludePackageNames>
          <bottom>Licensed under Apache-2.0.</bottom>
          <!-- The JDK's fonts would add 4 MB to each jar. -->
          <additionalOptions>--no-fonts</additionalOptions>
          <additionalJOptions>
            <option>-J-XX:TieredStopAtLevel=1</option>
            <option>-J-XX:+UseSerialGC</option>
          </additionalJOptions>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.4</version>
        <configuration>
          <useModulePath>false</useModulePath>
          <!-- Tests start child JVMs with java.class.path, so it must list the real entries. -->
          <useManifestOnlyJar>false</useManifestOnlyJar>
          <!-- More than one slows ranks that poll for long, as they yield their cores to the other. -->
          <forkCount>${test.forks}</forkCount>
          <!-- A small nursery saves a virtual machine many page faults. -->
          <argLine>-XX:+UseSerialGC -Xmn64m ${test.flags}</argLine>
          <trimStackTrace>false</trimStackTrace>
          <!-- jqwik has no timeout of its own. -->
          <forkedProcessTimeoutInSeconds>${surefire.timeout}</forkedProcessTimeoutInSeconds>
          <properties>
            <configurationParameters>
              junit.jupiter.execution.timeout.default = ${test.timeout} s
              junit.jupiter.execution.timeout.thread.mode.default = SEPARATE_THREAD
              jqwik.database =
              jqwik.reporting.onlyfailures = true
            </configurationParameters>
          </properties>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>extended</id>
      <properties>
        <excludedGroups>slow</excludedGroups>
      </properties>
    </profile>
    <profile>
      <!-- For Maven to get this far, .mvn/jvm.config must hold no option that an older JVM refuses. -->
      <id>old-jdk</id>
      <activation>
        <jdk>(,25)</jdk>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-enforcer-plugin</artifactId>
            <version>3.5.0</version>
            <executions>
              <execution>
                <id>require-jdk</id>
                <goals>
                  <goal>enforce</goal>
                </goals>
                <configuration>
                  <rules>
                    <requireJavaVersion>
                      <version>[25,)</version>
                      <message>Tutti needs JDK 25 or newer, but Maven runs on ${java.version} from ${java.home}. Set JAVA_HOME to a newer JDK.</message>
                    </requireJavaVersion>
                  </rules>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <!-- What ./tutti builds. It has its own folder, so unchecked classes never pass for checked ones. -->
      <id>quick</id>
      <activation>
        <property>
          <name>quick</name>
        </property>
      </activation>
      <properties>
        <build.folder>target/quick</build.folder>
        <release.phase>none</release.phase>
      </properties>
    </profile>
    <profile>
      <id>checks</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <showWarnings>true</showWarnings>
              <compilerArgs combine.children="append">
                <arg>-Werror</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
              </compilerArgs>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.53.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>-Xlint:all</arg>
                    <arg>${errorprone.flags} -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=dev.tutti,mpi,mpjbuf,mpjdev -XepOpt:NullAway:JSpecifyMode=true</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>-Xlint:rawtypes,unchecked</arg>
                    <arg>${errorprone.flags} -Xep:NullAway:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <version>3.11.0</version>
            <configuration>
              <java>
                <googleJavaFormat/>
              </java>
            </configuration>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
