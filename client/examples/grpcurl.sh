#!/bin/sh
# Calls puzzled with grpcurl, which learns the API by reflection.
# usage: grpcurl.sh [ADDRESS [SOLVER ARGUMENTS-AS-JSON A-CASE-AS-A-LINE]]
set -eu
address=${1-127.0.0.1:7117} solver=${2-prime-path}
arguments=${3-'{"from": "1033", "to": "8179"}'} line=${4-1033 8179}
service=puzzled.v1.SolverService

# A long search sends progress before its path and its result.
grpcurl -plaintext -d "{\"solver\": \"$solver\", \"arguments\": $arguments}" "$address" $service/Solve

grpcurl -plaintext -d "{\"solver\": \"$solver\", \"arguments\": $arguments}" "$address" $service/Hint

# In JSON, the bytes of the input and of the output are base64.
grpcurl -plaintext -d "{\"start\": {\"solver\": \"$solver\", \"format\": \"lines\"}, \"input\": \"$(echo "$line" | base64 -w0)\"}" "$address" $service/Replay

# An error's exit status is 64 and its code: NOT_FOUND is 5.
grpcurl -plaintext -d '{"solver": "prime-pth"}' "$address" $service/Solve || echo "status $?"
