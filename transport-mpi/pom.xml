<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tutti</groupId>
    <artifactId>tutti-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>tutti-transport-mpi</artifactId>
  <description>Ranks on an MPI cluster, through libmpi or the Open MPI Java bindings.</description>

  <properties>
    <!-- Many of these tests wait for a launcher to end its job. -->
    <test.forks>2</test.forks>
    <test.flags>--enable-native-access=ALL-UNNAMED -XX:TieredStopAtLevel=1</test.flags>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.tutti</groupId>
      <artifactId>tutti-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.tutti</groupId>
      <artifactId>tutti-shared-memory</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.tutti</groupId>
      <artifactId>tutti-launcher</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.tutti</groupId>
      <artifactId>tutti-diagnostics</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.tutti</groupId>
      <artifactId>tutti-simulator</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
