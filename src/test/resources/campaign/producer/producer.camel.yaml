# Numbers are life.batch.index, where each start of this process has a new life. "sent" is the route's word that the
# broker has the whole batch.
- route:
    id: producer
    from:
      uri: timer:batches?delay=0&period={{campaign.period}}&includeMetadata=true
      steps:
        - setProperty:
            name: batch
            simple: "{{campaign.life}}.${exchangeProperty.CamelTimerCounter}"
        - removeHeaders: "*"
        - split:
            constant: "{{campaign.indexes}}"
            steps:
              - setBody:
                  simple: "${exchangeProperty.batch}.${body}"
              - to: spring-rabbitmq:default?routingKey=orders
        - log: "sent ${exchangeProperty.batch}"
