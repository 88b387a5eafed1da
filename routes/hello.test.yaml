- test: the timer's greeting goes through the hello queue to the receiver
  send:
    - route: hello-timer
  expect:
    - endpoint: spring-rabbitmq:default?routingKey=hello
      messages: [Hello World!]
    - route: receive
      logs: ["[x] Received Hello World!"]

- test: a message that the broker refuses is not called sent
  stub:
    - endpoint: spring-rabbitmq:default?routingKey=hello
      failure: the queue is full
  send:
    - route: send
      body: 你好
      failure: the queue is full
  expect:
    - route: send
      logs: []
