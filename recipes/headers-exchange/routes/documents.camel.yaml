# A headers exchange ignores the key. Each binding lists headers, of which all or any must match.
- route:
    id: pdf-invoices
    from:
      uri: spring-rabbitmq:documents
      parameters:
        exchangeType: headers
        queues: pdf-invoices
        arg.binding.x-match: all
        arg.binding.kind: invoice
        arg.binding.format: pdf
      steps:
        - log: "Printing ${body}"

- route:
    id: review
    from:
      uri: spring-rabbitmq:documents
      parameters:
        exchangeType: headers
        queues: review
        arg.binding.x-match: any
        arg.binding.kind: contract
        arg.binding.urgent: "yes"
      steps:
        - log: "Reviewing ${body}"
