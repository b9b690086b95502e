# cmake -DOUTPUT=file -DINPUTS=a|b -P HashFiles.cmake writes the inputs' hashes to the output.
string(REPLACE "|" ";" inputs "${INPUTS}")
foreach(input IN LISTS inputs)
  file(SHA256 "${input}" hash)
  string(APPEND hashes "${hash}\n")
endforeach()
file(WRITE "${OUTPUT}" "${hashes}")
