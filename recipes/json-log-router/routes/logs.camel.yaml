# A batch is a JSON array of objects. It is acked when the broker has confirmed all its entries.
- onException:
    # Another try would not mend these.
    exception: [com.fasterxml.jackson.core.JacksonException, org.apache.camel.ValidationException]
    handled:
      constant: "true"
    steps:
      - to: warren:park

- route:
    id: route-logs
    from:
      uri: spring-rabbitmq:default?queues=log-batches
      steps:
        - unmarshal:
            json: {useList: true, unmarshalType: java.util.Map, enableFeatures: "FAIL_ON_TRAILING_TOKENS,USE_BIG_DECIMAL_FOR_FLOATS"}
        - validate:
            simple: "${body} != null && ${body.contains(null)} == false"
        - split:
            simple: "${body}"
            steps:
              - marshal:
                  json: {}
              - choice:
                  when:
                    - jsonpath: "$[?(@.level in ['error', 'fatal'])]"
                      steps:
                        - to: spring-rabbitmq:default?queues=alerts
                  otherwise:
                    steps:
                      - to: spring-rabbitmq:default?queues=log-archive
