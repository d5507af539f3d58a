# As much of JSON-RPC and the Model Context Protocol as a server of tools needs.
$defs:
  id: {type: [string, integer]}

  request:
    type: object
    required: [jsonrpc, method]
    properties:
      jsonrpc: {const: "2.0"}
      id: {$ref: "#/$defs/id"}
      method: {type: string}
      params: {}

  response:
    type: object
    required: [jsonrpc]
    properties:
      jsonrpc: {const: "2.0"}
      id: {$ref: "#/$defs/id"}
      result: {}
      error:
        type: object
        required: [code, message]
        properties: {code: {type: integer}, message: {type: string}}

  call:
    type: object
    required: [name]
    properties: {name: {type: string}, arguments: {default: {}}}
    additionalProperties: true

  text:
    type: object
    required: [type, text]
    properties: {type: {const: text}, text: {type: string}}

  outcome:
    type: object
    required: [content, isError]
    properties:
      content: {type: array, items: {$ref: "#/$defs/text"}}
      structuredContent: {}
      isError: {type: boolean}

  hello:
    type: object
    required: [protocolVersion, capabilities, serverInfo]
    properties:
      protocolVersion: {const: "2025-06-18"}
      capabilities: {}
      serverInfo:
        type: object
        required: [name, version]
        properties: {name: {const: units}, version: {const: "1.0"}}

  listing:
    type: object
    required: [tools]
    properties: {tools: {}}
