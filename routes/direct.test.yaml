- test: a log is published with its severity as the key
  send:
    - route: emit-log-direct
      body: Disk full
      headers: { severity: error }
  expect:
    - endpoint: spring-rabbitmq:direct_logs?routingKey=error
      messages: [Disk full]

- test: one subscriber gets all three severities, and the alerts get only errors
  send:
    - route: direct-timer
    - { endpoint: "spring-rabbitmq:direct_logs?routingKey=debug", body: Nobody listens }
  expect:
    - route: receive-logs-direct
      logs: ["[x] info:Hello World!", "[x] warning:Hello World!", "[x] error:Hello World!"]
    - route: direct-alerts
      logs: ["[x] error:Hello World!"]
