# Work queue: each task goes to one worker, and stays in the queue until that worker acks it.
- route:
    id: work-timer
    from:
      uri: timer:work?period={{work.period}}
      steps:
        - split:
            constant: "{{work.tasks}}"
            steps:
              - to: direct:new-task

- route:
    id: new-task
    from:
      uri: direct:new-task
      steps:
        - to:
            uri: spring-rabbitmq:default
            parameters:
              queues: "{{work.queue}}"
              arg.queue.x-queue-type: "{{work.queue-type}}"
              arg.queue.durable: "{{work.durable}}"
              deliveryMode: "{{work.delivery-mode}}"
        - log: "[x] Sent ${body}"

- route:
    id: worker
    from:
      uri: spring-rabbitmq:default
      parameters:
        queues: "{{work.queue}}"
        arg.queue.x-queue-type: "{{work.queue-type}}"
        arg.queue.durable: "{{work.durable}}"
        concurrentConsumers: "{{work.workers}}"
        prefetchCount: "{{work.prefetch}}"
        acknowledgeMode: "{{work.ack}}"
      steps:
        - log: "[x] Received ${body}"
        - delay:
            method:
              beanType: dev.warren.scenarios.Effort
            asyncDelayed: false
        - log: "[x] Done"
        - to: warren:ack
