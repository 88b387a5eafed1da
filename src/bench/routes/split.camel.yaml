- from:
    uri: spring-rabbitmq:default?queues={{go}}
    steps:
      - poll: file:input?fileName=lines.txt&noop=true&idempotent=false
      - split:
          tokenize: "\n"
          streaming: true
          steps:
            - to: spring-rabbitmq:default?routingKey={{out}}
