# By default every Viewer in the organization can call this data source's proxy. If the gateway runs with
# --allow-conversations, they can all read every conversation.
apiVersion: 1
datasources:
  - name: AI agents
    uid: ai-agents
    type: oapagent-widgets-datasource
    access: proxy
    url: http://127.0.0.1:8128/oap
    # For a login in front of the gateway:
    # jsonData:
    #   httpHeaderName1: Authorization
    # secureJsonData:
    #   httpHeaderValue1: Bearer $GATEWAY_TOKEN
