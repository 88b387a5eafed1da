# The same file runs on the stock component, so it spells out the queue type and uses none of Warren's own options.
- route:
    id: relay
    from:
      uri: spring-rabbitmq:default?queues=orders&skipBindQueue=true&arg.queue.durable=true&arg.queue.x-queue-type=quorum
      steps:
        - choice:
            when:
              - simple: "${body} regex '.*[.][1-4]'"
                steps:
                  - to: spring-rabbitmq:jobs?routingKey=calls
            otherwise:
              steps:
                - to: spring-rabbitmq:jobs?routingKey=tasks

# Index 0 always fails, and any other fails on one attempt in 200.
- route:
    id: worker
    from:
      uri: spring-rabbitmq:jobs?queues=tasks&routingKey=tasks&arg.queue.durable=true&arg.queue.x-queue-type=quorum
      steps:
        - filter:
            simple: "${body} endsWith '.0' || ${random(200)} == 0"
            steps:
              - throwException:
                  exceptionType: java.lang.IllegalStateException
                  message: The task failed on purpose
        - to: spring-rabbitmq:default?routingKey=done

- route:
    id: caller
    from:
      uri: spring-rabbitmq:jobs?queues=calls&routingKey=calls&concurrentConsumers=8&arg.queue.durable=true&arg.queue.x-queue-type=quorum
      steps:
        - setProperty:
            name: number
            simple: "${bodyAs(String)}"
        - to: spring-rabbitmq:default?routingKey=requests&exchangePattern=InOut&replyTimeout=5000
        - setBody:
            simple: "${exchangeProperty.number} ${bodyAs(String)}"
        - to:
            uri: spring-rabbitmq:default?routingKey=done
            pattern: InOnly

- route:
    id: server
    from:
      uri: spring-rabbitmq:default?queues=requests&skipBindQueue=true&exchangePattern=InOut&concurrentConsumers=2&arg.queue.durable=true&arg.queue.x-queue-type=quorum
      steps:
        - setBody:
            simple: "answers ${bodyAs(String)}"
