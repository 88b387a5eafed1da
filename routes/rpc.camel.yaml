# Request and reply: the client waits for the answer, which the server sends to the request's reply_to.
- route:
    id: rpc-timer
    from:
      uri: timer:rpc?period={{rpc.period}}
      steps:
        - setBody:
            constant: "{{rpc.n}}"
        - to: direct:rpc-client

- route:
    id: rpc-client
    from:
      uri: direct:rpc-client
      steps:
        - log: "[x] Requesting fib(${body})"
        - to:
            uri: spring-rabbitmq:default
            parameters:
              routingKey: "{{rpc.queue}}"
              exchangePattern: InOut
              replyTimeout: "{{rpc.timeout}}"
        - log: "[.] Got ${body}"

- route:
    id: rpc-server
    from:
      uri: spring-rabbitmq:default
      parameters:
        queues: "{{rpc.queue}}"
        arg.queue.x-queue-type: "{{rpc.queue-type}}"
        arg.queue.durable: "{{rpc.durable}}"
        prefetchCount: "{{rpc.prefetch}}"
        exchangePattern: InOut
      steps:
        - bean: { beanType: dev.warren.scenarios.Fibonacci, method: parse }
        - log: "[.] fib(${body})"
        - bean: { beanType: dev.warren.scenarios.Fibonacci, method: of }
