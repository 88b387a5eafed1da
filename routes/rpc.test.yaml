- test: the client calls the server through rpc_queue
  send:
    - route: rpc-timer
      reply: 832040
  expect:
    - endpoint: spring-rabbitmq:default?routingKey=rpc_queue
      messages: [30]
    - route: rpc-client
      logs: ["[x] Requesting fib(30)", "[.] Got 832040"]

- test: the server is exact, and goes on after a request that is no number
  send:
    - { route: rpc-server, body: 0, reply: 0 }
    - { route: rpc-server, body: abc, failure: abc }
    - { route: rpc-server, body: 100, reply: 354224848179261915075 }

- test: the client reports whatever the server answers
  stub:
    - endpoint: spring-rabbitmq:default?routingKey=rpc_queue
      reply: 42
  send:
    - { route: rpc-client, body: 7, reply: 42 }
  expect:
    - route: rpc-server
      count: 0
