<!-- For the stock component's processes: only what the routes say, on standard output. -->
<configuration>
  <appender name="stdout" class="ch.qos.logback.core.ConsoleAppender">
    <encoder>
      <pattern>%msg%n</pattern>
    </encoder>
  </appender>
  <logger name="route" level="INFO"/>
  <root level="OFF">
    <appender-ref ref="stdout"/>
  </root>
</configuration>
