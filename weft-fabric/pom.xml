<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.weft</groupId>
    <artifactId>weft</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>weft-fabric</artifactId>
  <description>Endpoints, tag matching, flow control and transports</description>

  <properties>
    <fuzz.limitSeconds>900</fuzz.limitSeconds>
  </properties>

  <dependencies>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
    </dependency>
    <dependency>
      <groupId>com.code-intelligence</groupId>
      <artifactId>jazzer-junit</artifactId>
      <version>0.30.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <id>default-test</id>
            <configuration>
              <excludedGroups>jazzer</excludedGroups>
            </configuration>
          </execution>
          <execution>
            <!-- Jazzer rewrites the classes of its JVM, so its targets get one of their own. -->
            <id>fuzz</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <groups>jazzer</groups>
              <includes>
                <include>**/*FuzzTest.java</include>
              </includes>
              <failIfNoSpecifiedTests>false</failIfNoSpecifiedTests>
              <forkedProcessTimeoutInSeconds>${fuzz.limitSeconds}</forkedProcessTimeoutInSeconds>
              <argLine>--enable-native-access=ALL-UNNAMED -XX:+EnableDynamicAgentLoading --sun-misc-unsafe-memory-access=allow -Xshare:off</argLine>
              <systemPropertyVariables>
                <jazzer.instrument>dev.weft.**</jazzer.instrument>
              </systemPropertyVariables>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
