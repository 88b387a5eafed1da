<?xml version="1.0" encoding="UTF-8"?>
<!-- The class paths of the benchmark's peers, one in each profile, so that none of them meets Warren or another. -->
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.warren</groupId>
  <artifactId>warren-peers</artifactId>
  <version>0</version>
  <packaging>pom</packaging>

  <properties>
    <camel.version>4.17.0</camel.version>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>stock</id>
      <dependencies>
        <dependency>
          <groupId>org.apache.camel</groupId>
          <artifactId>camel-core</artifactId>
          <version>${camel.version}</version>
        </dependency>
        <dependency>
          <groupId>org.apache.camel</groupId>
          <artifactId>camel-main</artifactId>
          <version>${camel.version}</version>
        </dependency>
        <dependency>
          <groupId>org.apache.camel</groupId>
          <artifactId>camel-spring-rabbitmq</artifactId>
          <version>${camel.version}</version>
        </dependency>
        <dependency>
          <groupId>org.apache.camel</groupId>
          <artifactId>camel-yaml-dsl</artifactId>
          <version>${camel.version}</version>
        </dependency>
        <dependency>
          <groupId>org.slf4j</groupId>
          <artifactId>slf4j-simple</artifactId>
          <version>2.0.17</version>
        </dependency>
      </dependencies>
    </profile>
    <profile>
      <id>stream</id>
      <dependencyManagement>
        <dependencies>
          <dependency>
            <groupId>org.springframework.boot</groupId>
            <artifactId>spring-boot-dependencies</artifactId>
            <version>3.5.0</version>
            <type>pom</type>
            <scope>import</scope>
          </dependency>
        </dependencies>
      </dependencyManagement>
      <dependencies>
        <dependency>
          <groupId>org.springframework.cloud</groupId>
          <artifactId>spring-cloud-stream-binder-rabbit</artifactId>
          <version>4.3.0</version>
        </dependency>
      </dependencies>
    </profile>
    <profile>
      <id>perftest</id>
      <dependencies>
        <dependency>
          <groupId>com.rabbitmq</groupId>
          <artifactId>perf-test</artifactId>
          <version>2.22.1</version>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
