<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0"
          xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
  </formats>

  <files>
    <file>
      <source>src/archive/bin/tutti</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>${project.build.directory}/${project.build.finalName}-start.jar</source>
      <destName>tutti.jar</destName>
    </file>
    <file>
      <source>src/archive/THIRD-PARTY.md</source>
    </file>
    <file>
      <source>${project.build.directory}/completion</source>
      <outputDirectory>share/bash-completion/completions</outputDirectory>
      <destName>tutti</destName>
    </file>
  </files>

  <fileSets>
    <fileSet>
      <directory>${project.basedir}/../scripts/lib</directory>
      <outputDirectory>libexec</outputDirectory>
      <includes>
        <include>build.sh</include>
        <include>cache.sh</include>
        <include>jdk.sh</include>
      </includes>
    </fileSet>
    <fileSet>
      <directory>${project.basedir}/..</directory>
      <outputDirectory/>
      <includes>
        <include>CHANGELOG.md</include>
        <include>CONTRIBUTING.md</include>
        <include>LICENSE</include>
        <include>README.md</include>
        <include>docs/**</include>
        <include>examples/*.java</include>
        <include>examples/tutorial/pom.xml</include>
        <!-- What the docs link to. -->
        <include>bench/mpi_baseline.c</include>
        <include>gpu/src/main/cuda/kernels.cu</include>
        <include>property-tests/src/test/java/dev/tutti/testing/conformance/QueueTransport.java</include>
        <include>release/user-project/**/pom.xml</include>
        <include>release/user-project/*/src/**</include>
        <include>transport-shm/src/main/resources/dev/tutti/shm/chronicle.flags</include>
      </includes>
    </fileSet>
  </fileSets>

  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <excludes>
        <!-- Its libraries have NVIDIA's runtime linked in, which JCuda's licence does not cover. -->
        <exclude>org.jcuda:jcuda-natives</exclude>
        <exclude>dev.tutti:tutti-compat-mpj</exclude>
        <exclude>dev.tutti:tutti-compat-openmpi</exclude>
      </excludes>
    </dependencySet>
    <dependencySet>
      <!-- Both have the package mpi, so a class path with lib/* must have neither. -->
      <outputDirectory>api</outputDirectory>
      <includes>
        <include>dev.tutti:tutti-compat-mpj</include>
        <include>dev.tutti:tutti-compat-openmpi</include>
      </includes>
    </dependencySet>
  </dependencySets>
</assembly>
