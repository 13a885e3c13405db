version: v2
lint:
  use:
    - STANDARD
    - COMMENT_ENUM
    - COMMENT_FIELD
    - COMMENT_MESSAGE
    - COMMENT_RPC
    - COMMENT_SERVICE
  except:
    # Where an enum has a natural default, that is its zero, so that no value has two names.
    - ENUM_ZERO_VALUE_SUFFIX
breaking:
  use:
    - FILE
