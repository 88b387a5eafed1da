- from:
    uri: spring-rabbitmq:sales
    parameters:
      exchangeType: direct
      routingKey: order.*
      prefechCount: 10
    steps:
      - log: "${body}"
