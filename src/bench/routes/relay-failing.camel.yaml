- from:
    uri: spring-rabbitmq:default?queues={{in}}&retryDelays=none
    steps:
      - filter:
          header: fail
          steps:
            - throwException:
                exceptionType: java.lang.IllegalStateException
                message: This one fails
      - to: spring-rabbitmq:default?routingKey={{out}}
