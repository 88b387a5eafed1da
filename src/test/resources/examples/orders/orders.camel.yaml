- route:
    id: orders
    from:
      uri: spring-rabbitmq:default?queues=orders
      steps:
        - to: spring-rabbitmq:default?routingKey=prices&exchangePattern=InOut
        - choice:
            when:
              - simple: "${body} > 100"
                steps:
                  - to: spring-rabbitmq:sales?exchangeType=topic&routingKey=order.large
            otherwise:
              steps:
                - to: spring-rabbitmq:sales?exchangeType=topic&routingKey=order.small
