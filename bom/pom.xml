<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, whose versions of other libraries would be forced on users. -->
  <groupId>dev.tutti</groupId>
  <artifactId>tutti-bom</artifactId>
  <version>0.2.0</version>
  <packaging>pom</packaging>

  <description>Gives all of Tutti's libraries one version.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
    </license>
  </licenses>

  <dependencyManagement>
    <dependencies>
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
        <artifactId>tutti-toolkit</artifactId>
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
        <artifactId>tutti-property-tests</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-install-plugin</artifactId>
        <version>3.1.4</version>
      </plugin>
      <plugin>
        <!-- There is nothing to format, but 'mvn spotless:apply' looks for it in every module. -->
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.11.0</version>
      </plugin>
    </plugins>
  </build>
</project>
