openapi: 3.1.0
info:
  title: nearkin
  version: "1"
  description: >-
    Each request is about one domain. x-permission is what its token needs, and x-every-domain marks
    the routes that need a token for every domain. An argument that a route does not have is refused.
    An answer has every property of its schema. Later releases may add properties and routes.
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
        - {name: min_size, in: query, schema: {type: integer, minimum: 2, default: 2}}
        - {name: with_conflicts, in: query, schema: {type: boolean}}
        - {name: sort, in: query, schema: {type: string, enum: [size, lowest_similarity, conflicts, changed], default: size}}
        - {$ref: "#/components/parameters/offset"}
        - {$ref: "#/components/parameters/limit"}
      responses:
        "200":
          description: Done
          content: {application/json: {schema: {$ref: "#/components/schemas/Groups"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /groups/{group}:
    get:
      operationId: getGroup
      summary: One group, with its members, edges, bridges and history
      x-permission: view
      parameters:
        - {name: group, in: path, required: true, schema: {type: string}}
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
        - {name: min_size, in: query, schema: {type: integer, minimum: 1, default: 1}}
        - {$ref: "#/components/parameters/offset"}
        - {$ref: "#/components/parameters/limit"}
        - {name: with_conflicts, in: query, schema: {type: boolean}}
      responses:
        "200":
          description: Done
          content: {application/json: {schema: {$ref: "#/components/schemas/Search"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /document:
    get:
      operationId: getDocument
      summary: One document, with its text
      x-permission: view
      parameters:
        - {$ref: "#/components/parameters/domain"}
        - {name: id, in: query, required: true, schema: {type: string}}
        - {name: version, in: query, schema: {type: string}}
      responses:
        "200":
          description: Done
          content: {application/json: {schema: {$ref: "#/components/schemas/DocumentText"}}}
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
        - {name: rows, in: query, schema: {type: boolean, description: "Gives rows in place of diff"}}
      responses:
        "200":
          description: Done
          content: {application/json: {schema: {$ref: "#/components/schemas/Comparison"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /compare/facts:
    get:
      operationId: listFacts
      summary: Every place where the facts of two documents differ
      x-permission: view
      parameters:
        - {$ref: "#/components/parameters/domain"}
        - {name: a, in: query, required: true, schema: {type: string}}
        - {name: a_version, in: query, schema: {type: string}}
        - {name: b, in: query, required: true, schema: {type: string}}
        - {name: b_version, in: query, schema: {type: string}}
        - {$ref: "#/components/parameters/offset"}
        - {$ref: "#/components/parameters/limit"}
      responses:
        "200":
          description: Done
          content: {application/json: {schema: {$ref: "#/components/schemas/FactChanges"}}}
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
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 200, default: 20}}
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
      summary: Takes back a pair's latest label, the token's own latest, or all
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
                which: {type: string, enum: [latest, own, all], default: latest}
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
                level: {type: string, enum: [exact, text, near, concept], default: near}
                threshold: {type: number}
                allow_conflicts: {type: boolean}
                quality_margin: {type: number}
                lossless: {type: boolean, description: "Remove only what the anchor covers. Default: the setting dedup.lossless"}
                contained: {type: boolean, description: "Also remove what a kept, longer document covers"}
      responses:
        "200":
          description: The task, to be asked after until it has ended
          content: {application/json: {schema: {$ref: "#/components/schemas/Task"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /plans/{task}:
    get:
      operationId: getPlan
      summary: The rows of the plan that this task made
      x-permission: manage
      parameters:
        - {name: task, in: path, required: true, schema: {type: string}}
        - {$ref: "#/components/parameters/domain"}
        - {name: reason, in: query, schema: {type: string}}
        - {$ref: "#/components/parameters/offset"}
        - {$ref: "#/components/parameters/limit"}
        - {name: lossy, in: query, schema: {type: boolean, description: "Only the removals that lose words"}}
        - {name: q, in: query, schema: {type: string, description: "Part of an id, in any case"}}
      responses:
        "200":
          description: Done
          content: {application/json: {schema: {$ref: "#/components/schemas/Plan"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /plans/{task}/csv:
    get:
      operationId: downloadPlan
      summary: The rows of a plan as CSV
      x-permission: manage
      parameters:
        - {$ref: "#/components/parameters/domain"}
        - {name: task, in: path, required: true, schema: {type: string}}
        - {name: reason, in: query, schema: {type: string}}
        - {name: lossy, in: query, schema: {type: boolean, description: "Only the removals that lose words"}}
        - {name: q, in: query, schema: {type: string, description: "Part of an id, in any case"}}
      responses:
        "200":
          description: Done
          content: {application/octet-stream: {}}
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
                level: {type: string, enum: [exact, text, near, concept], default: near}
                threshold: {type: number}
                allow_conflicts: {type: boolean}
                quality_margin: {type: number}
                lossless: {type: boolean, description: "Remove only what the anchor covers. Default: the setting dedup.lossless"}
                contained: {type: boolean, description: "Also remove what a kept, longer document covers"}
                plan: {type: string, description: "The plan of an earlier result. If the new plan is another, the task fails and removes nothing."}
      responses:
        "200":
          description: The task, to be asked after until it has ended
          content: {application/json: {schema: {$ref: "#/components/schemas/Task"}}}
        default: {$ref: "#/components/responses/Refusal"}
    get:
      operationId: listRules
      summary: The rules that removed documents of the domain, the newest first
      x-permission: view
      parameters:
        - {$ref: "#/components/parameters/domain"}
        - {$ref: "#/components/parameters/offset"}
        - {$ref: "#/components/parameters/limit"}
        - {name: q, in: query, schema: {type: string, description: "Part of a rule's name, or of an id in it"}}
      responses:
        "200":
          description: Done
          content: {application/json: {schema: {$ref: "#/components/schemas/Rules"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /rules/{rule}:
    get:
      operationId: getRule
      summary: A rule's actions in the domain
      x-permission: view
      parameters:
        - {name: rule, in: path, required: true, schema: {type: string}}
        - {$ref: "#/components/parameters/domain"}
        - {$ref: "#/components/parameters/offset"}
        - {$ref: "#/components/parameters/limit"}
        - {name: q, in: query, schema: {type: string, description: "Part of an id, in any case"}}
      responses:
        "200":
          description: Done
          content: {application/json: {schema: {$ref: "#/components/schemas/Actions"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /rules/{rule}/csv:
    get:
      operationId: downloadRule
      summary: A rule's actions as CSV
      x-permission: view
      parameters:
        - {$ref: "#/components/parameters/domain"}
        - {name: rule, in: path, required: true, schema: {type: string}}
        - {name: q, in: query, schema: {type: string, description: "Part of an id, in any case"}}
      responses:
        "200":
          description: Done
          content: {application/octet-stream: {}}
        default: {$ref: "#/components/responses/Refusal"}
  /rules/{rule}/rollback:
    post:
      operationId: rollBack
      summary: Undoes a rule's actions in the domain, or one of them
      x-permission: manage
      parameters:
        - {name: rule, in: path, required: true, schema: {type: string}}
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
                dry_run: {type: boolean, description: "Only tells what it would cover"}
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
                values: {type: object, description: By the keys that GET /settings lists}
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
              required: [level]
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
  /rejects:
    get:
      operationId: listRejects
      summary: The records that did not become documents
      x-permission: manage
      x-every-domain: true
      parameters:
        - {$ref: "#/components/parameters/domain"}
        - {name: since, in: query, schema: {type: integer, description: "Only those of the runs after this one"}}
        - {$ref: "#/components/parameters/offset"}
        - {$ref: "#/components/parameters/limit"}
      responses:
        "200":
          description: Done
          content: {application/json: {schema: {$ref: "#/components/schemas/Rejects"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /generations/{generation}:
    get:
      operationId: compareGeneration
      summary: How a generation differs from the active one, in every domain
      x-permission: manage
      x-every-domain: true
      parameters:
        - {$ref: "#/components/parameters/domain"}
        - {name: generation, in: path, required: true, schema: {type: integer}}
      responses:
        "200":
          description: Done
          content: {application/json: {schema: {$ref: "#/components/schemas/GenerationChanges"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /generations/{generation}/activate:
    post:
      operationId: activate
      summary: Starts to make a generation the active one
      x-permission: manage
      x-every-domain: true
      parameters:
        - {name: generation, in: path, required: true, schema: {type: integer}}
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
  /tasks:
    get:
      operationId: listTasks
      summary: This token's last tasks, the oldest first
      x-permission: manage
      parameters:
        - {$ref: "#/components/parameters/domain"}
      responses:
        "200":
          description: Done
          content: {application/json: {schema: {$ref: "#/components/schemas/Tasks"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /tasks/{task}:
    get:
      operationId: getTask
      summary: The progress or result of a task that this token started
      x-permission: manage
      parameters:
        - {name: task, in: path, required: true, schema: {type: string}}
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
                format: {type: string, enum: [dat, csv], default: dat}
                changed: {type: boolean}
      responses:
        "200":
          description: Done
          headers:
            Nearkin-Rows: {schema: {type: integer}}
            Nearkin-Unchanged: {schema: {type: integer}, description: The rows left out as unchanged}
            Nearkin-Earlier-Versions: {schema: {type: integer}, description: The documents left out for a later version}
            Nearkin-Automatic: {schema: {type: boolean}, description: "Whether runs write an overlay, which counts as the last one"}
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
                hits: {type: array, items: {type: string}, maxItems: 1000}
                level: {type: string, enum: [exact, text, near], default: near}
                allow_conflicts: {type: boolean}
      responses:
        "200":
          description: Done
          content: {application/json: {schema: {$ref: "#/components/schemas/Resolution"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /match:
    post:
      operationId: match
      summary: The stored documents that a text matches, as one requester sees them
      x-permission: resolve
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [principals, text]
              properties:
                domain: {type: string}
                principals: {type: array, items: {type: string}}
                text: {type: string}
                offset: {type: integer, minimum: 0, default: 0}
                limit: {type: integer, minimum: 1, maximum: 200, default: 50}
      responses:
        "200":
          description: Done
          content: {application/json: {schema: {$ref: "#/components/schemas/Matches"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /match/all:
    post:
      operationId: matchAll
      summary: The stored documents that a text matches, whoever may read them
      x-permission: view
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [text]
              properties:
                domain: {type: string}
                text: {type: string}
                offset: {type: integer, minimum: 0, default: 0}
                limit: {type: integer, minimum: 1, maximum: 200, default: 50}
      responses:
        "200":
          description: Done
          content: {application/json: {schema: {$ref: "#/components/schemas/CaptionedMatches"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /passages/contained:
    get:
      operationId: listContained
      summary: The documents that are inside longer ones
      x-permission: view
      parameters:
        - {$ref: "#/components/parameters/domain"}
        - {name: q, in: query, schema: {type: string, description: "Part of an id, in any case"}}
        - {$ref: "#/components/parameters/offset"}
        - {$ref: "#/components/parameters/limit"}
      responses:
        "200":
          description: Done
          content: {application/json: {schema: {$ref: "#/components/schemas/ContainedDocuments"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /passages/copied:
    get:
      operationId: markCopied
      summary: Two texts, with the passages of a that stand in b marked in both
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
          content: {application/json: {schema: {$ref: "#/components/schemas/Copied"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /passages/repeated:
    get:
      operationId: listRepeated
      summary: The 1,000 most common passages
      x-permission: view
      parameters:
        - {$ref: "#/components/parameters/domain"}
        - {name: q, in: query, schema: {type: string, description: "Part of the text, in any case"}}
        - {$ref: "#/components/parameters/offset"}
        - {$ref: "#/components/parameters/limit"}
      responses:
        "200":
          description: Done
          content: {application/json: {schema: {$ref: "#/components/schemas/RepeatedPassages"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /passages/ignored:
    get:
      operationId: getIgnored
      summary: The passages that are left out of the shingles
      x-permission: manage
      x-every-domain: true
      parameters:
        - {$ref: "#/components/parameters/domain"}
      responses:
        "200":
          description: Done
          content: {application/json: {schema: {$ref: "#/components/schemas/Ignored"}}}
        default: {$ref: "#/components/responses/Refusal"}
    post:
      operationId: changeIgnored
      summary: Changes them, for the next run
      x-permission: manage
      x-every-domain: true
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                domain: {type: string}
                add: {type: array, items: {type: string}}
                remove: {type: array, items: {type: string}}
      responses:
        "200":
          description: Done
          content: {application/json: {schema: {$ref: "#/components/schemas/Ignored"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /passages/build:
    post:
      operationId: buildPassages
      summary: Starts a passage build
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
  /threads:
    get:
      operationId: listThreads
      summary: The email threads, those with most emails first
      x-permission: view
      parameters:
        - {$ref: "#/components/parameters/domain"}
        - {name: q, in: query, schema: {type: string, description: "Part of the thread's id, or of its first subject or sender, in any case"}}
        - {$ref: "#/components/parameters/offset"}
        - {$ref: "#/components/parameters/limit"}
      responses:
        "200":
          description: Done
          content: {application/json: {schema: {$ref: "#/components/schemas/Threads"}}}
        default: {$ref: "#/components/responses/Refusal"}
  /threads/build:
    post:
      operationId: buildThreads
      summary: Starts a thread build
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
  /threads/{thread}:
    get:
      operationId: getThread
      summary: One thread as a tree, in which each email is followed by its spare copies and then by its replies
      x-permission: view
      parameters:
        - {name: thread, in: path, required: true, schema: {type: string}}
        - {$ref: "#/components/parameters/domain"}
        - {name: to_read, in: query, schema: {type: boolean, description: "Only the emails that are inclusive and not spare"}}
        - {$ref: "#/components/parameters/offset"}
        - {$ref: "#/components/parameters/limit"}
      responses:
        "200":
          description: Done
          content: {application/json: {schema: {$ref: "#/components/schemas/Thread"}}}
        default: {$ref: "#/components/responses/Refusal"}

components:
  securitySchemes:
    token: {type: http, scheme: bearer}
  parameters:
    domain:
      name: domain
      in: query
      description: Required if the token could mean several.
      schema: {type: string}
    offset: {name: offset, in: query, schema: {type: integer, minimum: 0, default: 0}}
    limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 200, default: 50}}
  responses:
    Refusal:
      description: 400 wrong argument, 401 no valid token, 403 not permitted, 404 not found, 409 busy, 413 too large, 500 fault
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
  schemas:
    Error:
      type: object
      properties:
        error: {type: string}
        argument: {type: string, description: "The one at fault. Absent unless there is one."}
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
        run: {type: integer, description: The latest that changed the domain}
        documents: {type: integer}
        bytes: {type: integer}
        removed: {type: integer}
        threshold: {type: number}
        levels: {type: array, items: {$ref: "#/components/schemas/Prevalence"}}
        similarities: {type: array, items: {type: integer}, description: "Members of near groups by their similarity with the pivot, for each whole percent from 0 to 100"}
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
        notice: {type: [string, "null"], description: Says when the concept build is missing or out of date}
    GroupSummary:
      type: object
      properties:
        group: {type: string}
        size: {type: integer}
        pivot: {$ref: "#/components/schemas/Name"}
        conflicts: {type: integer, description: Members with other facts than the pivot}
        lowest_similarity: {type: number}
        founded: {type: integer, description: A run}
        changed: {type: integer, description: A run}
        concept: {oneOf: [{$ref: "#/components/schemas/Concept"}, {type: "null"}]}
        excerpt: {type: string}
        caption: {type: string, description: "The pivot's title, or else the excerpt"}
    Concept:
      type: object
      properties:
        label: {type: string}
        confidence: {type: number}
        method: {type: string}
    Group:
      type: object
      properties:
        group: {type: string}
        size: {type: integer}
        pivot: {$ref: "#/components/schemas/Name"}
        conflicts: {type: integer, description: Members with other facts than the pivot}
        lowest_similarity: {type: number}
        founded: {type: integer, description: A run}
        changed: {type: integer, description: A run}
        concept: {oneOf: [{$ref: "#/components/schemas/Concept"}, {type: "null"}]}
        excerpt: {type: string}
        caption: {type: string, description: "The pivot's title, or else the excerpt"}
        level: {type: string}
        members: {$ref: "#/components/schemas/Members"}
        edges: {type: array, items: {$ref: "#/components/schemas/Edge"}, description: The first 100}
        bridges: {type: array, items: {$ref: "#/components/schemas/Edge"}, description: The first 100}
        links: {type: array, items: {$ref: "#/components/schemas/Link"}, description: The closest 100}
        history: {type: array, items: {$ref: "#/components/schemas/Event"}, description: "The latest 100, the newest last"}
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
        source: {type: [string, "null"], description: Null unless the token has every domain}
        pivot: {type: boolean}
        pivot_similarity: {type: number}
        conflict: {type: boolean}
        tokens: {type: integer}
        stand_in: {oneOf: [{$ref: "#/components/schemas/Name"}, {type: "null"}], description: Null unless it is removed}
        caption: {type: string, description: "Its title, or else its opening words"}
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
        notice: {type: [string, "null"], description: Says when the concept build is missing or out of date}
    Found:
      type: object
      properties:
        group: {type: string}
        size: {type: integer}
        hits: {type: integer, description: Members that have the words}
        document: {$ref: "#/components/schemas/Name", description: The one that fits them best}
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
        level: {type: [string, "null"], description: The strictest at which they match directly}
        score: {type: number}
        threshold: {type: number}
        shared_shingles: {type: integer}
        total_shingles: {type: integer}
        conflict: {type: boolean}
        explanation: {type: string}
        label: {type: [string, "null"]}
        model: {oneOf: [{$ref: "#/components/schemas/Opinion"}, {type: "null"}]}
        facts: {type: array, items: {$ref: "#/components/schemas/FactChange"}, description: The first 50}
        extras: {type: array, items: {type: string}, description: "What either holds beyond its text and the other lacks, as sentences"}
        diff: {type: array, items: {$ref: "#/components/schemas/Segment"}}
        truncated: {type: boolean, description: Whether the diff stops at a million characters}
        labels: {type: array, items: {$ref: "#/components/schemas/GivenLabel"}, description: "Those not withdrawn. The last holds."}
        total_facts: {type: integer}
        moved_facts: {type: integer, description: "Not listed, since they only moved with their text"}
        only_in_a: {$ref: "#/components/schemas/Loss"}
        only_in_b: {$ref: "#/components/schemas/Loss"}
        extras_known: {type: boolean, description: "False if an earlier release read either"}
        a_coverage: {type: number, description: "The share of a that stands in b"}
        b_coverage: {type: number}
        rows: {type: array, items: {$ref: "#/components/schemas/Row"}, description: "Both whole texts, if asked for"}
    Document:
      type: object
      properties:
        id: {type: string}
        version: {type: string}
        source: {type: [string, "null"], description: Null unless the token has every domain}
        title: {type: [string, "null"]}
        bytes: {type: integer}
        unreadable: {type: [string, "null"], description: Why it has no text}
    Opinion:
      type: object
      properties:
        posterior: {type: number}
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
        model: {type: [integer, "null"], description: "Its number, or null if there are too few examples"}
        labels: {type: integer}
        evaluated: {type: integer, description: The labels behind the three figures}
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
        restored: {type: integer, description: "The removals that this change undid"}
    Withdrawn:
      type: object
      properties:
        withdrawn: {type: boolean}
        holding: {oneOf: [{$ref: "#/components/schemas/GivenLabel"}, {type: "null"}]}
        restored: {type: integer, description: "The removals that this change undid"}
    Task:
      type: object
      properties:
        task: {type: string}
        kind: {type: string, enum: [run, activate, concepts, passages, threads, plan, dedup]}
        state: {type: string, enum: [running, done, failed]}
        phase: {type: [string, "null"]}
        progress: {type: [number, "null"], description: "Of the phase, from 0 to 1"}
        notes: {type: array, items: {type: string}}
        result:
          oneOf:
            - {$ref: "#/components/schemas/RunResult"}
            - {$ref: "#/components/schemas/ConceptsResult"}
            - {$ref: "#/components/schemas/PlanResult"}
            - {type: "null"}
        error: {type: [string, "null"]}
        arguments: {type: object, description: "Of the request that started it"}
    RunResult:
      description: Of the kinds run and activate
      type: object
      properties:
        changed: {type: boolean}
        generation: {type: integer}
        active: {type: boolean, description: Whether that generation is the active one}
        added: {type: integer}
        replaced: {type: integer}
        updated: {type: integer, description: Documents with new metadata alone}
        rejected: {type: integer}
        restored: {type: integer, description: "The removals that this change undid"}
        previous_run: {type: integer, description: "To pass to /rejects as since"}
    ConceptsResult:
      description: Of every kind of build
      type: object
      properties:
        changed: {type: boolean}
    PlanResult:
      description: Of the kinds plan and dedup
      type: object
      properties:
        rule: {type: [string, "null"], description: Null if nothing was removed}
        groups: {type: integer}
        documents: {type: integer}
        removals: {type: integer}
        bytes: {type: integer, description: Of the files and records that it removes}
        lossy_removals: {type: integer, description: How many removals lose words}
        reasons: {type: array, items: {$ref: "#/components/schemas/ReasonCount"}}
        plan: {type: string, description: "The same for plans with the same removals, stand-ins and contents"}
    ReasonCount:
      type: object
      properties:
        reason: {type: string}
        explanation: {type: string}
        documents: {type: integer}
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
        explanation: {type: string}
        score: {type: [number, "null"], description: "For the method contained, 1 if the anchor covers it, and otherwise null"}
        weight: {type: number}
        quality: {type: number}
        signed: {type: boolean}
        lost: {type: string, description: "Of a removal, the first words that the anchor lacks"}
        bytes: {type: integer}
        caption: {type: string, description: "Its title, or else its opening words"}
        method: {type: string, description: "How the two match: exact, text, near, posterior, label or contained"}
    Rules:
      type: object
      properties:
        total: {type: integer}
        offset: {type: integer}
        limit: {type: integer}
        items: {type: array, items: {$ref: "#/components/schemas/Rule"}}
    Rule:
      type: object
      properties:
        rule: {type: string}
        name: {type: string}
        level: {type: string}
        actions: {type: integer}
        active: {type: integer, description: The actions that are still in force}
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
        method: {type: string, description: "How the two match, as in a plan"}
        score: {type: number}
        ended_by: {type: [string, "null"]}
        cause: {type: [string, "null"]}
        caption: {type: string, description: "Its title, or else its opening words"}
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
        version: {type: [string, "null"], description: Null for every version}
        prefix: {type: boolean}
        reason: {type: string}
        user: {type: string}
        created: {type: string}
    Added:
      type: object
      properties:
        added: {type: integer}
        documents: {type: integer, description: "How many it covers"}
        warnings: {type: array, items: {type: string}, description: "Says if the id was completed, or the prefix ends within a word"}
        restored: {type: integer, description: "The removals that this change undid"}
    Released:
      type: object
      properties:
        released: {type: integer}
    Settings:
      type: object
      properties:
        settings: {type: array, items: {$ref: "#/components/schemas/Setting"}}
        new_generation: {type: boolean, description: Whether the next run builds one}
        generations: {type: array, items: {$ref: "#/components/schemas/Generation"}, description: Empty unless the token has every domain}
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
        generation: {type: integer}
        active: {type: boolean}
        run: {type: integer}
        threshold: {type: number}
        near_groups: {type: integer}
        near_members: {type: integer}
    Matches:
      type: object
      properties:
        total: {type: integer}
        offset: {type: integer}
        limit: {type: integer}
        items: {type: array, items: {$ref: "#/components/schemas/Match"}}
    Match:
      type: object
      properties:
        id: {type: string}
        version: {type: string}
        level: {type: string, enum: [exact, text, near]}
        score: {type: number, description: "The Jaccard similarity at near, and otherwise 1"}
        conflict: {type: boolean}
    Resolution:
      type: object
      properties:
        representatives: {type: array, items: {$ref: "#/components/schemas/Representative"}}
    Representative:
      type: object
      properties:
        id: {type: string}
        version: {type: string}
        best_position: {type: integer, description: "The first place, from 0, that it or an alternate has among the readable hits"}
        alternates: {type: array, items: {$ref: "#/components/schemas/Alternate"}}
    Alternate:
      type: object
      properties:
        id: {type: string}
        version: {type: string}
        similarity: {type: number}
    Tasks:
      type: object
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Task"}}
    DocumentText:
      type: object
      properties:
        document: {$ref: "#/components/schemas/Document"}
        near_group: {type: string}
        near_members: {type: integer}
        stand_in: {oneOf: [{$ref: "#/components/schemas/Name"}, {type: "null"}]}
        thread: {type: [string, "null"], description: "Null unless it is an email of the last thread build"}
        text: {type: string}
    GivenLabel:
      type: object
      properties:
        label: {type: string}
        user: {type: string}
        created: {type: string}
    Loss:
      type: object
      properties:
        words: {type: string, description: "The first that the other lacks. Empty if the other covers it."}
        extras: {type: array, items: {type: string}}
    Row:
      type: object
      properties:
        a: {type: array, items: {$ref: "#/components/schemas/RowPart"}}
        b: {type: array, items: {$ref: "#/components/schemas/RowPart"}}
    RowPart:
      type: object
      properties:
        op: {type: string, enum: [same, removed, added, moved_out, moved_in]}
        text: {type: string}
    FactChanges:
      type: object
      properties:
        total: {type: integer}
        offset: {type: integer}
        limit: {type: integer}
        items: {type: array, items: {$ref: "#/components/schemas/FactChange"}}
    Rejects:
      type: object
      properties:
        total: {type: integer}
        offset: {type: integer}
        limit: {type: integer}
        items: {type: array, items: {$ref: "#/components/schemas/Reject"}}
    Reject:
      type: object
      properties:
        run: {type: integer}
        file: {type: string}
        line: {type: integer}
        id: {type: [string, "null"]}
        reason: {type: string}
    GenerationChanges:
      type: object
      properties:
        active: {type: integer}
        lags: {type: boolean, description: "Whether it lacks a run"}
        removals: {type: integer, description: "Those in force, which an activation checks again"}
        settings: {type: array, items: {$ref: "#/components/schemas/SettingChange"}}
        levels: {type: array, items: {$ref: "#/components/schemas/Regrouping"}}
    SettingChange:
      type: object
      properties:
        key: {type: string}
        active: {type: string}
        value: {type: string}
    Regrouping:
      type: object
      properties:
        level: {type: string}
        documents: {type: integer}
        merged: {$ref: "#/components/schemas/GroupChanges"}
        split: {$ref: "#/components/schemas/GroupChanges"}
        pivots: {$ref: "#/components/schemas/GroupChanges"}
    GroupChanges:
      type: object
      properties:
        groups: {type: integer}
        examples: {type: array, items: {$ref: "#/components/schemas/Example"}, description: "The first 10"}
    Example:
      type: object
      properties:
        domain: {type: string}
        a: {$ref: "#/components/schemas/Name"}
        b: {$ref: "#/components/schemas/Name"}
    CaptionedMatches:
      type: object
      properties:
        total: {type: integer}
        offset: {type: integer}
        limit: {type: integer}
        items: {type: array, items: {$ref: "#/components/schemas/CaptionedMatch"}}
    CaptionedMatch:
      type: object
      properties:
        id: {type: string}
        version: {type: string}
        level: {type: string, enum: [exact, text, near]}
        score: {type: number}
        conflict: {type: boolean}
        caption: {type: string, description: "Its title, or else its opening words"}
    ContainedDocuments:
      type: object
      properties:
        total: {type: integer}
        offset: {type: integer}
        limit: {type: integer}
        items: {type: array, items: {$ref: "#/components/schemas/Contained"}}
        built: {type: boolean}
        notice: {type: [string, "null"], description: "Says when the build is missing or out of date"}
    Contained:
      type: object
      properties:
        document: {$ref: "#/components/schemas/Name"}
        caption: {type: string, description: "Its title, or else its opening words"}
        container: {$ref: "#/components/schemas/Name"}
        tokens: {type: integer}
        coverage: {type: number}
        altered: {type: boolean}
    Threads:
      type: object
      properties:
        total: {type: integer}
        offset: {type: integer}
        limit: {type: integer}
        items: {type: array, items: {$ref: "#/components/schemas/ThreadSummary"}}
        threads: {type: integer, description: "This and the next three count the whole domain"}
        emails: {type: integer}
        to_read: {type: integer, description: "Inclusive and not spare"}
        spare: {type: integer}
        built: {type: boolean}
        notice: {type: [string, "null"], description: "Says when the build is missing or out of date"}
    ThreadSummary:
      type: object
      properties:
        thread: {type: string}
        subject: {type: string, description: "Of the email at the top of its tree, like the sender"}
        sender: {type: string}
        emails: {type: integer}
        to_read: {type: integer}
        first: {type: [string, "null"], description: "An instant, unless no email has a date"}
        last: {type: [string, "null"]}
    Thread:
      type: object
      properties:
        total: {type: integer}
        offset: {type: integer}
        limit: {type: integer}
        items: {type: array, items: {$ref: "#/components/schemas/Email"}}
        subject: {type: string}
        emails: {type: integer}
        to_read: {type: integer}
        notice: {type: [string, "null"], description: "Says when the build is out of date"}
    Email:
      type: object
      properties:
        document: {$ref: "#/components/schemas/Name"}
        parent: {oneOf: [{$ref: "#/components/schemas/Name"}, {type: "null"}]}
        depth: {type: integer}
        action: {type: string, enum: [send, reply, forward, draft]}
        sender: {type: string}
        sent: {type: [string, "null"]}
        subject: {type: string}
        excerpt: {type: string, description: "The first of its sender's own words"}
        attachments: {type: integer, description: "How many documents are within it"}
        inclusive: {type: boolean}
        reason: {type: [string, "null"], description: "Why it is inclusive: message, attachment or altered"}
        covered_by: {oneOf: [{$ref: "#/components/schemas/Name"}, {type: "null"}]}
        duplicate_of: {oneOf: [{$ref: "#/components/schemas/Name"}, {type: "null"}], description: "The first copy, if this one is spare"}
        altered_in: {oneOf: [{$ref: "#/components/schemas/Name"}, {type: "null"}], description: "A reply that quotes it with other words"}
        altered_words: {type: [string, "null"], description: "In context, as [-sent-]{+quoted+}"}
    RepeatedPassages:
      type: object
      properties:
        total: {type: integer}
        offset: {type: integer}
        limit: {type: integer}
        items: {type: array, items: {$ref: "#/components/schemas/Repeated"}}
        truncated: {type: boolean, description: "Whether there are more than 1,000"}
        built: {type: boolean}
        notice: {type: [string, "null"], description: "Says when the build is missing or out of date"}
    Repeated:
      type: object
      properties:
        text: {type: string}
        documents: {type: integer}
        groups: {type: integer}
        tokens: {type: integer}
        first: {$ref: "#/components/schemas/Name"}
    Copied:
      type: object
      properties:
        a: {$ref: "#/components/schemas/Document"}
        b: {$ref: "#/components/schemas/Document"}
        coverage: {type: number}
        a_parts: {type: array, items: {$ref: "#/components/schemas/CopiedPart"}}
        b_parts: {type: array, items: {$ref: "#/components/schemas/CopiedPart"}}
    CopiedPart:
      type: object
      properties:
        mark: {type: string, enum: [other, copied, altered, edited], description: "altered: in a passage with other facts. edited: in a passage, and not in its counterpart."}
        text: {type: string}
    Ignored:
      type: object
      properties:
        in_force: {type: array, items: {type: string}}
        next: {type: array, items: {type: string}, description: "Those of the next run"}
