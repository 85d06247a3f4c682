# Reviews each merge request by the rules of its target. Written by `litgit init --ci gitlab`, and yours to edit.
# A merge request that edits this file runs its own version of it. Require a code owner's approval for CI's files.
@NAME@:
  image: python:3.12
  stage: test
  timeout: 30 minutes
  needs: []
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  # The project's own scripts, caches and variables would come from the merge request.
  inherit:
    default: false
    variables: false
  variables:
    # Where litgit comes from: git+https://HOST/PATH@COMMIT. It is on no package index, so never give a bare name.
    # If this is empty, the project's CI/CD variable LITGIT_INSTALL_FROM counts.
    INSTALL_FROM: @INSTALL_FROM@
    CORPUS: @CORPUS@
    # The whole history, and no file of the merge request in the work tree.
    GIT_STRATEGY: clone
    GIT_DEPTH: "0"
    GIT_CHECKOUT: "false"
    GIT_SUBMODULE_STRATEGY: none
  script:
    - |
      @INSTALL@
    # In a fork's pipeline, origin is the fork. The rules must come from the project that is asked to merge.
    - |
      git -c credential.helper='!f() { echo username=gitlab-ci-token; echo "password=$CI_JOB_TOKEN"; }; f' \
        fetch --quiet --no-tags "$CI_MERGE_REQUEST_PROJECT_URL.git" \
        "+refs/heads/$CI_MERGE_REQUEST_TARGET_BRANCH_NAME:refs/litgit/base"
    - |
      python -I -m litgit review refs/litgit/base "${CI_MERGE_REQUEST_SOURCE_BRANCH_SHA:-$CI_COMMIT_SHA}" \
        --corpus "$CORPUS" --summary litgit-review.md
  artifacts:
    when: always
    expose_as: litgit review
    paths: [litgit-review.md]
