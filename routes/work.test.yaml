- test: tasks go through task_queue in order, and each is acked when it is done
  send:
    - { route: new-task, body: First }
    - { route: new-task, body: Second }
  expect:
    - endpoint: spring-rabbitmq:default?routingKey=task_queue
      messages: [First, Second]
    - route: worker
      logs: ["[x] Received First", "[x] Done", "[x] Received Second", "[x] Done"]
    - endpoint: warren:ack
      count: 2

- test: the timer makes a task of each item in work.tasks
  properties:
    work.tasks: Sweep,Dust
  send:
    - route: work-timer
  expect:
    - route: worker
      messages: [Sweep, Dust]
