# Routing: a direct exchange gives each log to the subscribers that bound its severity.
- route:
    id: direct-timer
    from:
      uri: timer:direct?period={{direct.period}}
      steps:
        - split:
            constant: "{{direct.severities}}"
            steps:
              - setHeader: { name: severity, simple: "${body}" }
              - setBody: { constant: Hello World! }
              - to: direct:emit-log-direct

- route:
    id: emit-log-direct
    from:
      uri: direct:emit-log-direct
      steps:
        - setHeader: { name: CamelSpringRabbitmqRoutingOverrideKey, header: severity }
        - to:
            uri: spring-rabbitmq:{{direct.exchange}}
            parameters:
              exchangeType: direct
              arg.exchange.durable: false
              mandatory: false # a log that nobody listens to is dropped
        - log: "[x] Sent ${header.severity}:${body}"

- route:
    id: receive-logs-direct
    from:
      uri: spring-rabbitmq:{{direct.exchange}}
      parameters:
        exchangeType: direct
        arg.exchange.durable: false
        routingKey: "{{direct.bindings}}"
      steps:
        - log: "[x] ${header.CamelSpringRabbitmqRoutingKey}:${body}"

- route:
    id: direct-alerts
    from:
      uri: spring-rabbitmq:{{direct.exchange}}
      parameters:
        exchangeType: direct
        arg.exchange.durable: false
        routingKey: "{{direct.alerts.bindings}}"
      steps:
        - log: "[x] ${header.CamelSpringRabbitmqRoutingKey}:${body}"
