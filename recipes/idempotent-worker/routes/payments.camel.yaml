# The message's id and its row are committed together, and only then is the message acked.
# After a crash either both are there, and the redelivery is skipped, or neither is.
- route:
    id: book-payment
    from:
      uri: spring-rabbitmq:default?queues=payments
      steps:
        - transacted:
            steps:
              - idempotentConsumer:
                  header: CamelSpringRabbitmqMessageId
                  idempotentRepository: booked
                  # The rollback removes it.
                  removeOnFailure: false
                  steps:
                    - to: sql:INSERT INTO payments (payment) VALUES (CAST(:#${bodyAs(String)} AS jsonb))
                    - log: "Booking ${body}"
