- test: stores a greeting for each name
  send:
    - route: greet
      body: World
  expect:
    - endpoint: spring-rabbitmq:default?queues=greetings
      messages:
        - Hello, World!
