# Topics: a topic exchange gives each log to the subscribers with a pattern that matches its key.
- route:
    id: topic-timer
    from:
      uri: timer:topic?period={{topic.period}}
      steps:
        - split:
            constant: "{{topic.keys}}"
            steps:
              - setHeader: { name: key, simple: "${body}" }
              - setBody: { constant: Hello World! }
              - to: direct:emit-log-topic

- route:
    id: emit-log-topic
    from:
      uri: direct:emit-log-topic
      steps:
        - setHeader: { name: CamelSpringRabbitmqRoutingOverrideKey, header: key }
        - to:
            uri: spring-rabbitmq:{{topic.exchange}}
            parameters:
              exchangeType: topic
              arg.exchange.durable: false
              mandatory: false # a log that nobody listens to is dropped
        - log: "[x] Sent ${header.key}:${body}"

- route:
    id: receive-logs-topic
    from:
      uri: spring-rabbitmq:{{topic.exchange}}
      parameters:
        exchangeType: topic
        arg.exchange.durable: false
        routingKey: "{{topic.bindings}}"
      steps:
        - log: "[x] ${header.CamelSpringRabbitmqRoutingKey}:${body}"

- route:
    id: topic-alerts
    from:
      uri: spring-rabbitmq:{{topic.exchange}}
      parameters:
        exchangeType: topic
        arg.exchange.durable: false
        routingKey: "{{topic.alerts.bindings}}"
      steps:
        - log: "[x] ${header.CamelSpringRabbitmqRoutingKey}:${body}"
