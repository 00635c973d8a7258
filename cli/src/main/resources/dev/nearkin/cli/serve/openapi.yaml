openapi: 3.1.0
info:
  title: nearkin
  version: "1"
  description: >-
    Each request is about one domain. x-permission is what its token needs, and x-every-domain marks
    the routes that need a token for every domain. An argument that a route does not have is refused.
servers:
  - url: /api/v1
security:
  - token: []

paths:
  /health:
    get:
      operationId: health
      summary: Tells that the server is up
      security: []
      responses:
        "200":
          description: Done
          content: {application/json: {schema: {$ref: "#/components/schemas/Health"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /session:
    get:
      operationId: getSession
      summary: The token's name, permissions and domains
      x-permission: any
      parameters:
        - {$ref: "#/components/parameters/domain"}
      responses:
        "200":
          description: Done
          content: {application/json: {schema: {$ref: "#/components/schemas/Session"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /report:
    get:
      operationId: getReport
      summary: The report's figures for one domain
      x-permission: view
      parameters:
        - {$ref: "#/components/parameters/domain"}
      responses:
        "200":
          description: Done
          content: {application/json: {schema: {$ref: "#/components/schemas/Report"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /groups:
    get:
      operationId: listGroups
      summary: The groups of two or more
      x-permission: view
      parameters:
        - {$ref: "#/components/parameters/domain"}
        - {name: level, in: query, schema: {type: string, enum: [exact, text, near, concept]}}
        - {name: min_size, in: query, schema: {type: integer}}
        - {name: conflicts, in: query, schema: {type: boolean}}
        - {name: sort, in: query, schema: {type: string, enum: [size, similarity, conflicts, changed]}}
        - {$ref: "#/components/parameters/offset"}
        - {$ref: "#/components/parameters/limit"}
      responses:
        "200":
          description: Done
          content: {application/json: {schema: {$ref: "#/components/schemas/Groups"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /groups/{id}:
    get:
      operationId: getGroup
      summary: One group, with its members, edges, bridges and history
      x-permission: view
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
        - {$ref: "#/components/parameters/domain"}
        - {name: level, in: query, schema: {type: string, enum: [exact, text, near, concept]}}
        - {$ref: "#/components/parameters/offset"}
        - {$ref: "#/components/parameters/limit"}
      responses:
        "200":
          description: Done
          content: {application/json: {schema: {$ref: "#/components/schemas/Group"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /search:
    get:
      operationId: searchGroups
      summary: The groups that have a member with all of some words
      x-permission: view
      parameters:
        - {$ref: "#/components/parameters/domain"}
        - {name: q, in: query, required: true, schema: {type: string}}
        - {name: level, in: query, schema: {type: string, enum: [exact, text, near, concept]}}
        - {name: min_size, in: query, schema: {type: integer}}
        - {$ref: "#/components/parameters/offset"}
        - {$ref: "#/components/parameters/limit"}
      responses:
        "200":
          description: Done
          content: {application/json: {schema: {$ref: "#/components/schemas/Search"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /compare:
    get:
      operationId: compare
      summary: The score, reason, differing facts and word diff of two documents
      x-permission: view
      parameters:
        - {$ref: "#/components/parameters/domain"}
        - {name: a, in: query, required: true, schema: {type: string}}
        - {name: a_version, in: query, schema: {type: string}}
        - {name: b, in: query, required: true, schema: {type: string}}
        - {name: b_version, in: query, schema: {type: string}}
      responses:
        "200":
          description: Done
          content: {application/json: {schema: {$ref: "#/components/schemas/Comparison"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /model:
    get:
      operationId: getModel
      summary: The concept model's cross-validated precision and recall
      x-permission: view
      parameters:
        - {$ref: "#/components/parameters/domain"}
      responses:
        "200":
          description: Done
          content: {application/json: {schema: {$ref: "#/components/schemas/Model"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /suggestions:
    get:
      operationId: suggest
      summary: The pairs whose labels would teach the model most
      x-permission: view
      parameters:
        - {$ref: "#/components/parameters/domain"}
        - {name: count, in: query, schema: {type: integer}}
      responses:
        "200":
          description: Done
          content: {application/json: {schema: {$ref: "#/components/schemas/Suggestions"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /labels:
    post:
      operationId: addLabel
      summary: Labels a pair
      x-permission: review
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [a, b, label]
              properties:
                domain: {type: string}
                a: {type: string}
                a_version: {type: string}
                b: {type: string}
                b_version: {type: string}
                label: {type: string, enum: [duplicate, same-concept, unrelated]}
      responses:
        "200":
          description: Done
          content: {application/json: {schema: {$ref: "#/components/schemas/Labelled"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /labels/withdraw:
    post:
      operationId: withdrawLabel
      summary: Takes back a pair's latest label
      x-permission: review
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [a, b]
              properties:
                domain: {type: string}
                a: {type: string}
                a_version: {type: string}
                b: {type: string}
                b_version: {type: string}
      responses:
        "200":
          description: Done
          content: {application/json: {schema: {$ref: "#/components/schemas/Withdrawn"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /concepts/build:
    post:
      operationId: buildConcepts
      summary: Starts a concept build, which trains on the labels
      x-permission: manage
      x-every-domain: true
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                domain: {type: string}
      responses:
        "200":
          description: The task, to be asked after until it has ended
          content: {application/json: {schema: {$ref: "#/components/schemas/Task"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /plans:
    post:
      operationId: makePlan
      summary: Starts to work out a dedup plan, and changes nothing
      x-permission: manage
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                domain: {type: string}
                level: {type: string, enum: [exact, text, near, concept]}
                threshold: {type: number}
                allow_conflicts: {type: boolean}
                quality_margin: {type: number}
      responses:
        "200":
          description: The task, to be asked after until it has ended
          content: {application/json: {schema: {$ref: "#/components/schemas/Task"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /plans/{id}:
    get:
      operationId: getPlan
      summary: The rows of the plan that this task made
      x-permission: manage
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
        - {$ref: "#/components/parameters/domain"}
        - {name: reason, in: query, schema: {type: string}}
        - {$ref: "#/components/parameters/offset"}
        - {$ref: "#/components/parameters/limit"}
      responses:
        "200":
          description: Done
          content: {application/json: {schema: {$ref: "#/components/schemas/Plan"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /rules:
    post:
      operationId: applyPlan
      summary: Starts to plan anew and apply that as one rule
      x-permission: manage
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                domain: {type: string}
                level: {type: string, enum: [exact, text, near, concept]}
                threshold: {type: number}
                allow_conflicts: {type: boolean}
                quality_margin: {type: number}
      responses:
        "200":
          description: The task, to be asked after until it has ended
          content: {application/json: {schema: {$ref: "#/components/schemas/Task"}}}
        default: {$ref: "#/components/responses/Refusal"}
    get:
      operationId: listRules
      summary: The rules that removed documents of the domain
      x-permission: view
      parameters:
        - {$ref: "#/components/parameters/domain"}
      responses:
        "200":
          description: Done
          content: {application/json: {schema: {$ref: "#/components/schemas/Rules"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /rules/{id}:
    get:
      operationId: getRule
      summary: A rule's actions in the domain
      x-permission: view
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
        - {$ref: "#/components/parameters/domain"}
        - {$ref: "#/components/parameters/offset"}
        - {$ref: "#/components/parameters/limit"}
      responses:
        "200":
          description: Done
          content: {application/json: {schema: {$ref: "#/components/schemas/Actions"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /rules/{id}/rollback:
    post:
      operationId: rollBack
      summary: Undoes a rule's actions in the domain, or one of them
      x-permission: manage
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                domain: {type: string}
                action: {type: string}
      responses:
        "200":
          description: Done
          content: {application/json: {schema: {$ref: "#/components/schemas/Undone"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /holds:
    get:
      operationId: listHolds
      summary: The ledger's holds in force
      x-permission: view
      parameters:
        - {$ref: "#/components/parameters/domain"}
        - {$ref: "#/components/parameters/offset"}
        - {$ref: "#/components/parameters/limit"}
      responses:
        "200":
          description: Done
          content: {application/json: {schema: {$ref: "#/components/schemas/Holds"}}}
        default: {$ref: "#/components/responses/Refusal"}
    post:
      operationId: addHold
      summary: Holds a document, or every id with a prefix
      x-permission: manage
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [id]
              properties:
                domain: {type: string}
                id: {type: string}
                prefix: {type: boolean}
                reason: {type: string}
      responses:
        "200":
          description: Done
          content: {application/json: {schema: {$ref: "#/components/schemas/Added"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /holds/release:
    post:
      operationId: releaseHold
      summary: Releases holds, named as they are listed
      x-permission: manage
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [id]
              properties:
                domain: {type: string}
                id: {type: string}
                version: {type: string}
                prefix: {type: boolean}
                reason: {type: string}
      responses:
        "200":
          description: Done
          content: {application/json: {schema: {$ref: "#/components/schemas/Released"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /settings:
    get:
      operationId: getSettings
      summary: The near and text settings, and those that are pending
      x-permission: view
      parameters:
        - {$ref: "#/components/parameters/domain"}
      responses:
        "200":
          description: Done
          content: {application/json: {schema: {$ref: "#/components/schemas/Settings"}}}
        default: {$ref: "#/components/responses/Refusal"}
    post:
      operationId: setSettings
      summary: Sets values by key, for the next run
      x-permission: manage
      x-every-domain: true
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [values]
              properties:
                domain: {type: string}
                values: {type: object}
      responses:
        "200":
          description: Done
          content: {application/json: {schema: {$ref: "#/components/schemas/Settings"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /settings/reset:
    post:
      operationId: resetSettings
      summary: Sets a level's settings to their defaults, for the next run
      x-permission: manage
      x-every-domain: true
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                domain: {type: string}
                level: {type: string, enum: [near, text]}
      responses:
        "200":
          description: Done
          content: {application/json: {schema: {$ref: "#/components/schemas/Settings"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /runs:
    post:
      operationId: run
      summary: Starts a run on the recorded inputs
      x-permission: manage
      x-every-domain: true
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                domain: {type: string}
      responses:
        "200":
          description: The task, to be asked after until it has ended
          content: {application/json: {schema: {$ref: "#/components/schemas/Task"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /generations/{number}/activate:
    post:
      operationId: activate
      summary: Starts to make a generation the active one
      x-permission: manage
      x-every-domain: true
      parameters:
        - {name: number, in: path, required: true, schema: {type: integer}}
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                domain: {type: string}
      responses:
        "200":
          description: The task, to be asked after until it has ended
          content: {application/json: {schema: {$ref: "#/components/schemas/Task"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /tasks/{id}:
    get:
      operationId: getTask
      summary: The progress or result of a task that this token started
      x-permission: manage
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
        - {$ref: "#/components/parameters/domain"}
      responses:
        "200":
          description: Done
          content: {application/json: {schema: {$ref: "#/components/schemas/Task"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /overlay:
    post:
      operationId: downloadOverlay
      summary: The overlay as a file, whose rows then count as sent
      x-permission: overlay
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                domain: {type: string}
                format: {type: string, enum: [dat, csv]}
                changed: {type: boolean}
      responses:
        "200":
          description: Done
          content: {application/octet-stream: {}}
        default: {$ref: "#/components/responses/Refusal"}
  /resolve:
    post:
      operationId: resolve
      summary: Folds search hits, as one requester sees them
      x-permission: resolve
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [principals, hits]
              properties:
                domain: {type: string}
                principals: {type: array, items: {type: string}}
                hits: {type: array, items: {type: string}}
                level: {type: string, enum: [exact, text, near]}
                allow_conflicts: {type: boolean}
      responses:
        "200":
          description: Done
          content: {application/json: {schema: {$ref: "#/components/schemas/Resolution"}}}
        default: {$ref: "#/components/responses/Refusal"}

components:
  securitySchemes:
    token: {type: http, scheme: bearer}
  parameters:
    domain:
      name: domain
      in: query
      description: By default the token's first domain, or the empty one if it has them all.
      schema: {type: string}
    offset: {name: offset, in: query, schema: {type: integer, minimum: 0, default: 0}}
    limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 200, default: 50}}
  responses:
    Refusal:
      description: 400 wrong argument, 401 no valid token, 403 not permitted, 404 not found, 409 busy, 413 too large
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
  schemas:
    Error:
      type: object
      properties:
        error: {type: string}
    Health:
      type: object
      properties:
        status: {type: string}
    Name:
      type: object
      properties:
        id: {type: string}
        version: {type: string}
    Session:
      type: object
      properties:
        name: {type: string}
        permissions: {type: array, items: {type: string}}
        every_domain: {type: boolean}
        domains: {type: array, items: {type: string}}
    Report:
      type: object
      properties:
        domain: {type: [string, "null"]}
        run: {type: integer}
        documents: {type: integer}
        bytes: {type: integer}
        removed: {type: integer}
        threshold: {type: number}
        levels: {type: array, items: {$ref: "#/components/schemas/Prevalence"}}
        similarities: {type: array, items: {type: integer}}
        reviewed: {type: array, items: {$ref: "#/components/schemas/Reviewed"}}
        churn: {type: array, items: {$ref: "#/components/schemas/Churn"}}
        retrieval: {$ref: "#/components/schemas/Retrieval"}
        backlog: {$ref: "#/components/schemas/Backlog"}
        orphaned_edges: {type: integer}
    Prevalence:
      type: object
      properties:
        level: {type: string}
        groups: {type: integer}
        members: {type: integer}
        redundant: {type: integer}
        redundant_bytes: {type: integer}
        prevalence: {type: [number, "null"]}
        sizes: {type: array, items: {$ref: "#/components/schemas/SizeRange"}}
    SizeRange:
      type: object
      properties:
        size: {type: string}
        groups: {type: integer}
    Reviewed:
      type: object
      properties:
        level: {type: string}
        labels: {type: integer}
        precision: {type: [number, "null"]}
        recall: {type: [number, "null"]}
    Churn:
      type: object
      properties:
        run: {type: integer}
        formed: {type: integer}
        joined: {type: integer}
        pivot_changes: {type: integer}
        representative_changes: {type: integer}
    Retrieval:
      type: object
      properties:
        hits: {type: integer}
        folded: {type: integer}
        repetition: {type: [number, "null"]}
    Backlog:
      type: object
      properties:
        concept_build: {type: integer}
        newest_generation: {type: integer}
    Groups:
      type: object
      properties:
        total: {type: integer}
        offset: {type: integer}
        limit: {type: integer}
        items: {type: array, items: {$ref: "#/components/schemas/GroupSummary"}}
    GroupSummary:
      type: object
      properties:
        id: {type: string}
        size: {type: integer}
        pivot: {$ref: "#/components/schemas/Name"}
        conflicts: {type: integer}
        lowest_similarity: {type: number}
        founded: {type: integer}
        changed: {type: integer}
        concept: {oneOf: [{$ref: "#/components/schemas/Concept"}, {type: "null"}]}
        excerpt: {type: string}
    Concept:
      type: object
      properties:
        label: {type: string}
        confidence: {type: number}
        method: {type: string}
    Group:
      type: object
      properties:
        id: {type: string}
        size: {type: integer}
        pivot: {$ref: "#/components/schemas/Name"}
        conflicts: {type: integer}
        lowest_similarity: {type: number}
        founded: {type: integer}
        changed: {type: integer}
        concept: {oneOf: [{$ref: "#/components/schemas/Concept"}, {type: "null"}]}
        excerpt: {type: string}
        level: {type: string}
        members: {$ref: "#/components/schemas/Members"}
        edges: {type: array, items: {$ref: "#/components/schemas/Edge"}}
        bridges: {type: array, items: {$ref: "#/components/schemas/Edge"}}
        links: {type: array, items: {$ref: "#/components/schemas/Link"}}
        history: {type: array, items: {$ref: "#/components/schemas/Event"}}
    Members:
      type: object
      properties:
        total: {type: integer}
        offset: {type: integer}
        limit: {type: integer}
        items: {type: array, items: {$ref: "#/components/schemas/Member"}}
    Member:
      type: object
      properties:
        document: {$ref: "#/components/schemas/Name"}
        source: {type: string}
        pivot: {type: boolean}
        similarity: {type: number}
        conflict: {type: boolean}
        tokens: {type: integer}
        stand_in: {oneOf: [{$ref: "#/components/schemas/Name"}, {type: "null"}]}
    Edge:
      type: object
      properties:
        a: {$ref: "#/components/schemas/Name"}
        b: {$ref: "#/components/schemas/Name"}
        method: {type: string}
        score: {type: number}
        threshold: {type: number}
        conflict: {type: boolean}
        review: {type: string}
    Link:
      type: object
      properties:
        group: {type: string}
        a: {$ref: "#/components/schemas/Name"}
        b: {$ref: "#/components/schemas/Name"}
        posterior: {type: [number, "null"]}
    Event:
      type: object
      properties:
        run: {type: integer}
        event: {type: string}
        document: {$ref: "#/components/schemas/Name"}
        cause: {type: string}
    Search:
      type: object
      properties:
        total: {type: integer}
        offset: {type: integer}
        limit: {type: integer}
        items: {type: array, items: {$ref: "#/components/schemas/Found"}}
    Found:
      type: object
      properties:
        id: {type: string}
        size: {type: integer}
        hits: {type: integer}
        best: {$ref: "#/components/schemas/Name"}
        snippet: {type: array, items: {$ref: "#/components/schemas/SnippetPart"}}
    SnippetPart:
      type: object
      properties:
        text: {type: string}
        hit: {type: boolean}
    Comparison:
      type: object
      properties:
        a: {$ref: "#/components/schemas/Document"}
        b: {$ref: "#/components/schemas/Document"}
        level: {type: [string, "null"]}
        score: {type: number}
        threshold: {type: number}
        shared: {type: integer}
        total: {type: integer}
        conflict: {type: boolean}
        reason: {type: string}
        label: {type: [string, "null"]}
        posterior: {oneOf: [{$ref: "#/components/schemas/Posterior"}, {type: "null"}]}
        facts: {type: array, items: {$ref: "#/components/schemas/FactChange"}}
        diff: {type: array, items: {$ref: "#/components/schemas/Segment"}}
        truncated: {type: boolean}
    Document:
      type: object
      properties:
        id: {type: string}
        version: {type: string}
        source: {type: string}
        title: {type: [string, "null"]}
        bytes: {type: integer}
        unreadable: {type: [string, "null"]}
    Posterior:
      type: object
      properties:
        probability: {type: number}
        threshold: {type: number}
        contributions: {type: array, items: {$ref: "#/components/schemas/Contribution"}}
    Contribution:
      type: object
      properties:
        name: {type: string}
        value: {type: [number, "null"]}
        log_odds: {type: number}
    FactChange:
      type: object
      properties:
        a: {oneOf: [{$ref: "#/components/schemas/Passage"}, {type: "null"}]}
        b: {oneOf: [{$ref: "#/components/schemas/Passage"}, {type: "null"}]}
    Passage:
      type: object
      properties:
        before: {type: string}
        text: {type: string}
        after: {type: string}
    Segment:
      type: object
      properties:
        op: {type: string, enum: [same, removed, added]}
        text: {type: string}
    Model:
      type: object
      properties:
        built: {type: boolean}
        model: {type: [integer, "null"]}
        labels: {type: integer}
        evaluated: {type: integer}
        precision: {type: [number, "null"]}
        recall: {type: [number, "null"]}
        f1: {type: [number, "null"]}
    Suggestions:
      type: object
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Suggestion"}}
    Suggestion:
      type: object
      properties:
        a: {$ref: "#/components/schemas/Name"}
        b: {$ref: "#/components/schemas/Name"}
        posterior: {type: [number, "null"]}
    Labelled:
      type: object
      properties:
        label: {type: string}
    Withdrawn:
      type: object
      properties:
        withdrawn: {type: boolean}
    Task:
      type: object
      properties:
        id: {type: string}
        kind: {type: string, enum: [run, activate, concepts, plan, dedup]}
        state: {type: string, enum: [running, done, failed]}
        phase: {type: [string, "null"]}
        share: {type: [number, "null"]}
        notes: {type: array, items: {type: string}}
        result: {type: [object, "null"]}
        error: {type: [string, "null"]}
    Plan:
      type: object
      properties:
        total: {type: integer}
        offset: {type: integer}
        limit: {type: integer}
        items: {type: array, items: {$ref: "#/components/schemas/PlanRow"}}
    PlanRow:
      type: object
      properties:
        group: {type: string}
        document: {$ref: "#/components/schemas/Name"}
        anchor: {$ref: "#/components/schemas/Name"}
        remove: {type: boolean}
        reason: {type: string}
        why: {type: string}
        score: {type: number}
        weight: {type: number}
        quality: {type: number}
        signed: {type: boolean}
    Rules:
      type: object
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Rule"}}
    Rule:
      type: object
      properties:
        id: {type: string}
        name: {type: string}
        level: {type: string}
        actions: {type: integer}
        active: {type: integer}
        user: {type: string}
        created: {type: string}
    Actions:
      type: object
      properties:
        total: {type: integer}
        offset: {type: integer}
        limit: {type: integer}
        items: {type: array, items: {$ref: "#/components/schemas/Action"}}
    Action:
      type: object
      properties:
        action: {type: string}
        state: {type: string, enum: [active, rolled_back, lapsed]}
        document: {$ref: "#/components/schemas/Name"}
        stand_in: {$ref: "#/components/schemas/Name"}
        score: {type: number}
        ended_by: {type: [string, "null"]}
        cause: {type: [string, "null"]}
    Undone:
      type: object
      properties:
        undone: {type: integer}
    Holds:
      type: object
      properties:
        total: {type: integer}
        offset: {type: integer}
        limit: {type: integer}
        items: {type: array, items: {$ref: "#/components/schemas/Hold"}}
    Hold:
      type: object
      properties:
        id: {type: string}
        version: {type: [string, "null"]}
        prefix: {type: boolean}
        reason: {type: string}
        user: {type: string}
        created: {type: string}
    Added:
      type: object
      properties:
        added: {type: integer}
    Released:
      type: object
      properties:
        released: {type: integer}
    Settings:
      type: object
      properties:
        settings: {type: array, items: {$ref: "#/components/schemas/Setting"}}
        new_generation: {type: boolean}
        generations: {type: array, items: {$ref: "#/components/schemas/Generation"}}
    Setting:
      type: object
      properties:
        key: {type: string}
        type: {type: string}
        description: {type: string}
        value: {type: string}
        pending: {type: [string, "null"]}
        default: {type: string}
    Generation:
      type: object
      properties:
        number: {type: integer}
        active: {type: boolean}
        run: {type: integer}
        threshold: {type: number}
        near_groups: {type: integer}
        near_members: {type: integer}
    Resolution:
      type: object
      properties:
        representatives: {type: array, items: {$ref: "#/components/schemas/Representative"}}
    Representative:
      type: object
      properties:
        id: {type: string}
        version: {type: string}
        best_position: {type: integer}
        alternates: {type: array, items: {$ref: "#/components/schemas/Alternate"}}
    Alternate:
      type: object
      properties:
        id: {type: string}
        version: {type: string}
        similarity: {type: number}
