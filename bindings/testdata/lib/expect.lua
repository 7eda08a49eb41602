-- Assertions for the tests beside this folder.
local expect = {}

local function text(v)
  if type(v) ~= "table" then return type(v) == "string" and ("%q"):format(v) or tostring(v) end
  local parts = {}
  for key, item in pairs(v) do parts[#parts + 1] = tostring(key) .. "=" .. text(item) end
  return "{" .. table.concat(parts, ", ") .. "}"
end

-- same compares by content, the order of keys included.
function expect.same(got, want)
  if text(got) ~= text(want) then error(("got %s, want %s"):format(text(got), text(want)), 2) end
end

function expect.has(got, part)
  if not tostring(got):find(part, 1, true) then error(("got %s, want it to have %q"):format(tostring(got), part), 2) end
end

-- fails calls f with the other arguments, and wants an error that has the part.
function expect.fails(part, f, ...)
  local ok, why = pcall(f, ...)
  if ok then error(("got no error, want %q"):format(part), 2) end
  if not tostring(why):find(part, 1, true) then error(("got the error %s, want %q"):format(tostring(why), part), 2) end
  return why
end

function expect.read(path)
  local file = assert(io.open(path, "rb"))
  local content = file:read("*a")
  file:close()
  return content
end

function expect.write(path, content)
  local file = assert(io.open(path, "wb"))
  file:write(content)
  file:close()
end

return expect
