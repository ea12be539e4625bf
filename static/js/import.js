// Takes a file, several files or a folder, and uploads it with progress. Or else an address.
const form = document.getElementById("import");
const zone = document.getElementById("dropzone");
const progress = document.getElementById("upload-progress");
const submit = form.querySelector("button");
const address = form.elements.address;
const rules = JSON.parse(document.getElementById("upload-rules").textContent);
let chosen = []; // [path, file]

const skipped = (folder) => rules.skipped.includes(folder.toLowerCase());
const readable = (name) => rules.suffixes.some((suffix) => name.toLowerCase().endsWith(suffix));
const wanted = (path) =>
  !path.includes("/") || (readable(path) && !path.split("/").slice(1, -1).some(skipped));
const single = () => chosen.length === 1 && !chosen[0][0].includes("/");
const topName = () => (chosen[0][0].includes("/") ? chosen[0][0].split("/")[0] : "posts");

function fail(message) {
  const error = document.getElementById("import-error");
  error.textContent = message;
  error.hidden = !message;
  progress.hidden = true;
  submit.disabled = false;
}

function show(files) {
  chosen = files;
  let label = "Or drop a file or a folder here";
  if (single()) label = chosen[0][0];
  else if (chosen.length) label = `${topName()}: ${chosen.length} file${chosen.length > 1 ? "s" : ""}`;
  document.getElementById("chosen").textContent = label;
  zone.classList.toggle("filled", chosen.length > 0);
}

// Whichever was given last, the files or the address, is the one that is imported.
function choose(files) {
  show(files.filter(([path]) => wanted(path)));
  if (chosen.length) address.value = "";
  fail(chosen.length ? "" : "That holds no posts and no export that Tagwright can read.");
}

function forgetFiles() {
  for (const input of form.querySelectorAll("[type=file]")) input.value = "";
  show([]);
  fail("");
}

address.addEventListener("input", forgetFiles);

async function filesUnder(entry, top = false) {
  if (entry.isFile) {
    const path = entry.fullPath.slice(1);
    return wanted(path) ? [[path, await new Promise((ok, no) => entry.file(ok, no))]] : [];
  }
  if (!top && skipped(entry.name)) return [];
  const reader = entry.createReader();
  const children = [];
  // A reader gives about a hundred entries a call.
  for (let some; (some = await new Promise((ok, no) => reader.readEntries(ok, no))).length; ) {
    children.push(...some);
  }
  return (await Promise.all(children.map((child) => filesUnder(child)))).flat();
}

form.addEventListener("change", ({ target }) => {
  if (target.files?.length) {
    choose([...target.files].map((file) => [file.webkitRelativePath || file.name, file]));
  }
});

// The whole page takes a drop: a near miss would make the browser open the file instead.
document.addEventListener("dragover", (event) => {
  event.preventDefault();
  zone.classList.add("over");
});
document.addEventListener("dragleave", () => zone.classList.remove("over"));
document.addEventListener("drop", (event) => {
  event.preventDefault();
  zone.classList.remove("over");
  const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
  if (!items.length) {
    address.value = event.dataTransfer.getData("text/plain"); // A link from another tab.
    return forgetFiles();
  }
  const found = items.map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesUnder(entry, true) : [[file.name, file]];
  });
  Promise.all(found).then(
    (lists) => choose(lists.flat()),
    (error) => fail(`The folder could not be read: ${error.message}`),
  );
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const data = new FormData(form);
  if (single()) {
    data.set("file", chosen[0][1]);
  } else if (chosen.length) {
    data.set("file", new Blob(chosen.map(([, file]) => file)), topName());
    data.set("parts", new Blob([JSON.stringify(chosen.map(([path, file]) => [path, file.size]))]));
  }
  if (data.get("file").size > rules.maxBytes) {
    return fail(`An upload may be ${rules.maxBytes / 2 ** 30} GB at most. Try it as a zip.`);
  }
  fail("");
  progress.hidden = false;
  submit.disabled = true;
  const request = new XMLHttpRequest(); // fetch() cannot report an upload's progress.
  request.open("POST", form.action);
  request.responseType = "document";
  request.upload.onprogress = ({ loaded, total }) => (progress.value = loaded / total);
  request.onerror = () => fail("The upload was interrupted. Check that Tagwright is running.");
  request.onload = () => {
    if (request.status === 200) return location.assign(request.responseURL);
    if (request.status === 507) return fail("The server's disk is full. Free some space on it, then try again.");
    const cause = request.response?.getElementById("import-error")?.textContent;
    fail(cause || `The server refused the upload (${request.status}). Reload and try again.`);
  };
  request.send(data);
});
