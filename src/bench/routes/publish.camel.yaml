# Each round starts the timer again.
- from:
    uri: spring-rabbitmq:default?queues={{go}}
    steps:
      - to: controlbus:route?routeId=publish&action=restart&restartDelay=0

- route:
    id: publish
    autoStartup: false
    from:
      uri: timer:publish?delay=-1&repeatCount={{count}}&includeMetadata=true
      steps:
        - setBody:
            simple: "${exchangeProperty.CamelTimerCounter} {{padding}}"
        - to: spring-rabbitmq:default?routingKey={{out}}
