# Hello world: one sender, one queue, one receiver.
- route:
    id: hello-timer
    from:
      uri: timer:hello?period={{hello.period}}
      steps:
        - setBody:
            constant: Hello World!
        - to: direct:send

- route:
    id: send
    from:
      uri: direct:send
      steps:
        - to:
            uri: spring-rabbitmq:default
            parameters:
              queues: "{{hello.queue}}"
              arg.queue.x-queue-type: "{{hello.queue-type}}"
              arg.queue.durable: "{{hello.durable}}"
              deliveryMode: "{{hello.delivery-mode}}"
        - log: "[x] Sent '${body}'"

- route:
    id: receive
    from:
      uri: spring-rabbitmq:default
      parameters:
        queues: "{{hello.queue}}"
        arg.queue.x-queue-type: "{{hello.queue-type}}"
        arg.queue.durable: "{{hello.durable}}"
      steps:
        - log: "[x] Received ${body}"
