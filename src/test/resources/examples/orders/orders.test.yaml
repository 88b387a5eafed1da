- test: a dear order is a large one
  stub:
    - endpoint: spring-rabbitmq:default?routingKey=prices
      reply: 250
  send:
    - route: orders
      body: piano
      headers: { customer: c-17 }
  expect:
    - endpoint: spring-rabbitmq:sales?routingKey=order.large
      messages:
        - { body: 250, headers: { customer: c-17 } }
    - endpoint: spring-rabbitmq:sales?routingKey=order.small
      count: 0

- test: an order with no price fails, and so is retried
  stub:
    - endpoint: spring-rabbitmq:default?routingKey=prices
      failure: no such item
  send:
    - { route: orders, body: unicorn, failure: no such item }
