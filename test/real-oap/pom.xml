<?xml version="1.0" encoding="UTF-8"?>
<!-- Builds nothing: it only names the server, so that Maven can work out its classpath. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>oap-agent-widgets</groupId>
  <artifactId>real-oap</artifactId>
  <version>0</version>
  <packaging>pom</packaging>
  <dependencies>
    <dependency>
      <groupId>org.apache.skywalking</groupId>
      <artifactId>server-starter</artifactId>
      <version>10.1.0</version>
    </dependency>
  </dependencies>
</project>
