<?xml version="1.0" encoding="UTF-8"?>
<!-- `mvn -f lib` copies these dependencies, and all that they need, into this folder. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>service</groupId>
  <artifactId>lib</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <properties>
    <!-- The Camel that `warren` runs. -->
    <camel.version>@camel.version@</camel.version>
  </properties>

  <dependencies>
    <!--
    <dependency>
      <groupId>org.apache.camel</groupId>
      <artifactId>camel-csv</artifactId>
      <version>${camel.version}</version>
    </dependency>
    -->
  </dependencies>

  <build>
    <defaultGoal>dependency:copy-dependencies</defaultGoal>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
        <configuration>
          <outputDirectory>${project.basedir}</outputDirectory>
          <!-- So that a new version takes the place of the old. -->
          <stripVersion>true</stripVersion>
          <overWriteReleases>true</overWriteReleases>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
