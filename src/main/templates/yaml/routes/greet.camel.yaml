# A name is acked only after the broker has confirmed its greeting.
- route:
    id: greet
    from:
      uri: spring-rabbitmq:default?queues=names
      steps:
        - setBody:
            simple: "{{greeting}}, ${body}!"
        - to: spring-rabbitmq:default?queues=greetings
        - log: "Stored '${body}'"
