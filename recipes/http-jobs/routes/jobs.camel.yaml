# The publish step ends at the broker's confirm, so 202 means stored.
- route:
    id: accept-job
    from:
      uri: platform-http:/jobs?httpMethodRestrict=POST&consumes=application/json
      steps:
        # The caller's cookies and credentials are not part of the job.
        - removeHeaders:
            pattern: "*"
            excludePattern: Content-Type
        - doTry:
            steps:
              # An HTTP request is InOut, which would make this step a call that waits for a reply.
              - to: spring-rabbitmq:default?queues=jobs&exchangePattern=InOnly&confirmTimeout=5s
              - setHeader:
                  name: CamelHttpResponseCode
                  constant: "202"
            doCatch:
              - exception:
                  - dev.warren.amqp.BrokerException
                steps:
                  - log:
                      loggingLevel: WARN
                      message: "${exception.message}"
                  - setHeader:
                      name: CamelHttpResponseCode
                      constant: "503"
        - setBody:
            constant: ""
