<!-- Tests provoke many failures on purpose, so they log errors only. To see more: -Dtest.log=DEBUG -->
<configuration>
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <filter class="ch.qos.logback.classic.filter.ThresholdFilter">
      <level>${test.log:-ERROR}</level>
    </filter>
    <encoder>
      <pattern>%d{HH:mm:ss.SSS} %-5level [%thread] %logger{0}: %msg%n%ex{5}</pattern>
    </encoder>
  </appender>
  <logger name="org.testcontainers" level="OFF"/>
  <logger name="com.github.dockerjava" level="OFF"/>
  <!-- Warnings stay enabled for the tests that attach an appender to read them. -->
  <root level="${test.log:-WARN}">
    <appender-ref ref="stderr"/>
  </root>
</configuration>
