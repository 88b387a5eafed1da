- test: each subscriber gets the logs that its pattern matches
  send:
    - route: topic-timer
  expect:
    - endpoint: spring-rabbitmq:topic_logs?routingKey=kern.critical
      count: 1
    - route: receive-logs-topic
      logs: ["[x] kern.info:Hello World!", "[x] kern.critical:Hello World!"]
    - route: topic-alerts
      logs: ["[x] kern.critical:Hello World!", "[x] auth.critical:Hello World!"]

- test: "* stands for one word, and # for any number"
  send:
    - { endpoint: "spring-rabbitmq:topic_logs?routingKey=kern.disk.critical", body: Three words }
    - { endpoint: "spring-rabbitmq:topic_logs?routingKey=critical", body: One word }
  expect:
    - route: receive-logs-topic
      count: 0
    - route: topic-alerts
      messages: [Three words, One word]
