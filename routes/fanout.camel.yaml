# Publish and subscribe: a fanout exchange copies each log to every subscriber's own queue.
- route:
    id: fanout-timer
    from:
      uri: timer:fanout?period={{fanout.period}}
      steps:
        - setBody:
            constant: "info: Hello World!"
        - to: direct:emit-log

- route:
    id: emit-log
    from:
      uri: direct:emit-log
      steps:
        - to:
            uri: spring-rabbitmq:{{fanout.exchange}}
            parameters:
              exchangeType: fanout
              arg.exchange.durable: false
              mandatory: false # a log that nobody listens to is dropped
        - log: "[x] Sent ${body}"

- route:
    id: receive-logs
    from:
      uri: spring-rabbitmq:{{fanout.exchange}}
      parameters:
        exchangeType: fanout
        arg.exchange.durable: false
      steps:
        - log: "[x] ${body}"

- route:
    id: fanout-copy
    from:
      uri: spring-rabbitmq:{{fanout.exchange}}
      parameters:
        exchangeType: fanout
        arg.exchange.durable: false
      steps:
        - log: "[x] ${body}"
