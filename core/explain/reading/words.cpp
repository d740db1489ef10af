#include "core/explain/reading/words.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace pal::explain {
namespace {

bool isDigit(QChar letter) {
    return letter >= '0' && letter <= '9';
}

/// Enough to let "boxes" meet "box" and "sold" meet "sells". Short words stay whole.
std::string stemOf(std::string word) {
    static const std::unordered_map<std::string_view, std::string_view> irregular{
        {"feet", "foot"},     {"children", "child"},   {"men", "man"},          {"women", "woman"},
        {"people", "person"}, {"teeth", "tooth"},      {"mice", "mouse"},       {"geese", "goose"},
        {"loaves", "loaf"},   {"shelves", "shelf"},    {"leaves", "leave"},     {"wolves", "wolf"},
        {"sold", "sell"},     {"bought", "buy"},       {"ate", "eat"},          {"eaten", "eat"},
        {"gave", "give"},     {"given", "give"},       {"spent", "spend"},      {"paid", "pay"},
        {"lost", "lose"},     {"made", "make"},        {"took", "take"},        {"taken", "take"},
        {"won", "win"},       {"ran", "run"},          {"found", "find"},       {"buses", "bus"},
        {"movies", "movie"},  {"cookies", "cookie"},   {"daily", "day"},        {"weekly", "week"},
        {"monthly", "month"}, {"yearly", "year"},      {"annual", "year"},      {"annually", "year"},
        {"hourly", "hour"},   {"calories", "calorie"}, {"brownies", "brownie"}, {"used", "use"}};
    if (const auto found = irregular.find(word); found != irregular.end()) {
        return std::string(found->second);
    }
    const auto chop = [&](std::string_view ending, std::size_t keep, std::string_view put = "") {
        const bool fits = word.size() >= ending.size() + keep && word.ends_with(ending);
        if (fits) {
            word.replace(word.size() - ending.size(), ending.size(), put);
        }
        return fits;
    };
    static_cast<void>(chop("ies", 2, "y") || chop("ches", 2, "ch") || chop("shes", 2, "sh") || chop("xes", 2, "x") ||
                      chop("sses", 2, "ss") || chop("oes", 3, "o") || word.ends_with("ss") || chop("s", 3));
    return word;
}

/// Whether one is the other with an ending, as "walk" and "walking", or "bake" and "baked".
bool sameStem(std::string_view a, std::string_view b) {
    if (a.size() > b.size()) {
        std::swap(a, b);
    }
    if (a.size() == b.size() || a.size() < 3 || a[0] != b[0]) {
        return a == b;
    }
    a.remove_suffix(a.back() == 'e' ? 1 : 0);
    if (!b.starts_with(a)) {
        return false;
    }
    b.remove_prefix(a.size() + (b[a.size()] == a.back() ? 1 : 0));
    return b == "ed" || b == "ing";
}

qsizetype endOfNumber(QStringView text, qsizetype at) {
    const auto digitAt = [&](qsizetype place) { return place < text.size() && isDigit(text[place]); };
    for (bool decimals = false; at < text.size(); ++at) {
        const bool groups = (text[at] == ',' || (text[at] == ' ' && text.sliced(at + 1).startsWith(u"000"))) &&
                            !decimals && digitAt(at + 1) && digitAt(at + 2) && digitAt(at + 3) && !digitAt(at + 4);
        const bool point = text[at] == '.' && digitAt(at + 1) && !std::exchange(decimals, true);
        if (!digitAt(at) && !groups && !point) {
            break;
        }
    }
    return at;
}

bool isSign(QChar letter) {
    return QStringView(u"%/").contains(letter) || letter.category() == QChar::Symbol_Currency ||
           letter.category() == QChar::Number_Other;
}

std::string lowerCase(QStringView text) {
    std::string lower;
    for (const QChar letter : text) {
        if (letter.unicode() > 127) {
            return text.toString().toLower().toStdString();
        }
        lower += letter.toLower().toLatin1();
    }
    return lower;
}

} // namespace

bool Word::isDigits() const {
    return !text.empty() && isDigit(QLatin1Char(text.back()));
}

std::vector<Word> splitWords(QStringView text) {
    std::vector<Word> words;
    words.reserve(static_cast<std::size_t>(text.size()) / 4);
    int sentence = 0;
    int clause = 0;
    for (qsizetype at = 0, end = 0; at < text.size(); at = end) {
        const QChar letter = text[at];
        const QChar next = at + 1 < text.size() ? text[at + 1] : ' ';
        const bool joined = !words.empty() && words.back().end == at;
        end = at + 1;
        if (isDigit(letter) || (letter == '.' && isDigit(next) && (!joined || isSign(text[at - 1])))) {
            end = endOfNumber(text, at);
        } else if (letter.isLetter() || ((letter == '\'' || letter == u'’') && joined)) {
            while (end < text.size() && text[end].isLetter()) {
                ++end;
            }
            if (!letter.isLetter()) {
                continue;
            }
        } else if (!isSign(letter)) {
            const bool shortForm = letter == '.' && joined && among(words.back().text, "mr mrs ms dr st vs");
            const bool stops = letter == '\n' || (QStringView(u".?!").contains(letter) && next.isSpace() &&
                                                  !shortForm && (at + 2 >= text.size() || !text[at + 2].isLower()));
            sentence += stops ? 1 : 0;
            clause += stops || letter == ',' || letter == ';' ? 1 : 0;
            continue;
        }
        Word& word = words.emplace_back(Word{.text = lowerCase(text.sliced(at, end - at)), .start = at, .end = end});
        clause += among(word.text, "and but while if then") ? 1 : 0;
        word.stem = stemOf(word.text);
        word.unit = unitNamed(word.stem);
        word.sentence = sentence;
        word.clause = clause;
        word.capital = letter.isUpper();
        word.content = letter.isLetter() && isContent(word.text);
    }
    return words;
}

Stems stemsOfName(std::string_view name) {
    Stems stems;
    std::string word;
    for (std::size_t at = 0; at <= name.size(); ++at) {
        const char letter = at < name.size() ? name[at] : '_';
        const bool upper = letter >= 'A' && letter <= 'Z';
        const bool afterLower = at > 0 && name[at - 1] >= 'a' && name[at - 1] <= 'z';
        if (!word.empty() && (letter == '_' || (upper && afterLower) ||
                              isDigit(QLatin1Char(letter)) != isDigit(QLatin1Char(word.back())))) {
            stems.push_back(stemOf(std::exchange(word, {})));
        }
        if (letter != '_') {
            word += upper ? static_cast<char>(letter - 'A' + 'a') : letter;
        }
    }
    return stems;
}

bool hasAny(const Stems& stems, const WordList& list) {
    return std::ranges::any_of(stems, [&](const std::string& stem) { return among(stem, list); });
}

bool hasAny(Words words, const WordList& list) {
    return std::ranges::any_of(words, [&](const Word& word) { return word.is(list); });
}

bool hasStem(const Stems& stems, std::string_view stem) {
    return std::ranges::any_of(stems, [&](const std::string& own) { return sameStem(own, stem); });
}

bool hasStem(Words words, std::string_view stem) {
    return std::ranges::any_of(words, [&](const Word& word) { return sameStem(word.stem, stem); });
}

bool isContent(std::string_view word) {
    static const std::unordered_set<std::string_view> empty{
        "an",    "the",   "of",   "in",    "on",    "at",         "to",     "for",  "from",   "by",     "with",
        "as",    "and",   "or",   "but",   "if",    "then",       "than",   "that", "this",   "these",  "those",
        "it",    "its",   "he",   "she",   "they",  "we",         "you",    "him",  "her",    "his",    "them",
        "their", "my",    "is",   "are",   "was",   "were",       "be",     "been", "has",    "have",   "had",
        "do",    "does",  "did",  "will",  "would", "can",        "could",  "how",  "many",   "much",   "what",
        "who",   "which", "when", "there", "each",  "every",      "per",    "num",  "number", "amount", "total",
        "all",   "some",  "also", "so",    "while", "more",       "answer", "ans",  "result", "value",  "count",
        "into",  "up",    "only", "still", "now",   "altogether", "don",    "didn", "doesn",  "isn"};
    return word.size() > 1 && !empty.contains(word);
}

int overlap(const Stems& stems, Words words) {
    return static_cast<int>(
        std::ranges::count_if(stems, [&](const std::string& stem) { return hasStem(words, stem) && isContent(stem); }));
}

Stems without(const Stems& stems, const Stems& others) {
    Stems rest = stems;
    std::erase_if(rest, [&](const std::string& stem) { return hasStem(others, stem); });
    return rest;
}

} // namespace pal::explain
