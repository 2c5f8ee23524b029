#include "options.hpp"

#include <charconv>

namespace tracer {
namespace {

int parse_number(const std::string &what, const std::string &text, int least, int most) {
  int number = 0;
  const char *end = text.data() + text.size();
  const std::from_chars_result parsed = std::from_chars(text.data(), end, number);
  if (parsed.ec != std::errc() || parsed.ptr != end || number < least || number > most)
    throw UsageError(what + " must be a whole number from " + std::to_string(least) + " to " +
                     std::to_string(most) + ", and is '" + text + "'");
  return number;
}

void set(Options &options, const std::string &flag, const std::string &value) {
  if (flag == "--device") {
    options.device = value;
  } else if (flag == "--samples") {
    options.samples = parse_number(flag, value, 1, 1 << 20);
  } else if (flag == "--seed") {
    options.seed = parse_number(flag, value, 0, 1 << 30);
  } else if (flag == "--size") {
    const std::size_t times = value.find_first_of("xX");
    if (times == std::string::npos)
      throw UsageError("--size must be like 1280x720, and is '" + value + "'");
    options.width = parse_number("the width", value.substr(0, times), 1, 16384);
    options.height = parse_number("the height", value.substr(times + 1), 1, 16384);
  } else {
    options.output = value;
    const std::string format = extension_of(value);
    if (format != ".png" && format != ".jpg" && format != ".jpeg" && format != ".pfm")
      throw UsageError("the output's name must end in .png, .jpg or .pfm, and is '" + value + "'");
  }
}

} // namespace

const char *const usage = R"(usage: path_tracer [OPTION...] [SCENE]

SCENE is an OBJ file, or showcase (the default) or furnace.

  --device NAME      cpu, gpu, or a name that scythe-ls prints, such as cuda:0
  --size WxH         854x480 by default
  --samples N        for each pixel; 32 by default
  --seed N           for other random numbers
  -o, --output FILE  picture.png by default; .png, .jpg, or .pfm for light without tone mapping
)";

Options parse_options(const std::vector<std::string> &arguments) {
  Options options;
  bool has_scene = false;
  for (auto at = arguments.begin(); at != arguments.end(); ++at) {
    const std::string flag = at->substr(0, at->find('='));
    if (flag == "--help" || flag == "-h") {
      options.wants_help = true;
    } else if (flag == "--device" || flag == "--size" || flag == "--samples" || flag == "--seed" ||
               flag == "--output" || flag == "-o") {
      if (flag == *at && at + 1 == arguments.end())
        throw UsageError(flag + " needs a value");
      set(options, flag, flag == *at ? *++at : at->substr(flag.size() + 1));
    } else if (flag[0] == '-') {
      throw UsageError("there is no option '" + flag + "'");
    } else if (has_scene) {
      throw UsageError("'" + *at + "' is a second scene; to name the picture, use -o");
    } else {
      options.scene = *at;
      has_scene = true;
    }
  }
  return options;
}

std::string extension_of(const std::string &path) {
  const std::size_t dot = path.rfind('.');
  std::string extension = dot != std::string::npos ? path.substr(dot) : "";
  for (char &letter : extension)
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return extension;
}

} // namespace tracer
