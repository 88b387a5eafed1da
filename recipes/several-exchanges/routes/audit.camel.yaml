# A route binds one exchange, so two routes bind the queue. Both consume it, and either may get a message
# from either exchange: the steps belong in the third route.
- route:
    id: audit-orders
    from:
      uri: spring-rabbitmq:orders?exchangeType=topic&queues=audit&routingKey=*.created,*.cancelled
      steps:
        - to: direct:audit

- route:
    id: audit-payments
    from:
      uri: spring-rabbitmq:payments?exchangeType=direct&queues=audit&routingKey=refunded
      steps:
        - to: direct:audit

- route:
    id: audit
    from:
      uri: direct:audit
      steps:
        - log: "${header.CamelSpringRabbitmqExchangeName} ${header.CamelSpringRabbitmqRoutingKey}: ${body}"
