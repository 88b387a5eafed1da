- test: every subscriber gets a copy of a log
  send:
    - route: fanout-timer
  expect:
    - endpoint: spring-rabbitmq:logs
      messages: ["info: Hello World!"]
    - route: receive-logs
      logs: ["[x] info: Hello World!"]
    - route: fanout-copy
      logs: ["[x] info: Hello World!"]

- test: a log goes out with no routing key
  send:
    - { route: emit-log, body: Disk full }
  expect:
    - route: receive-logs
      messages:
        - body: Disk full
          headers: { CamelSpringRabbitmqRoutingKey: "" }
