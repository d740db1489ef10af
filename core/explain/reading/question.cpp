#include "core/explain/reading/question.h"

#include <algorithm>

namespace pal::explain {
namespace {

/// So that text without full stops costs no more than text with them.
constexpr int maxReach = 60;

Words leadingContent(Words words) {
    while (!words.empty() && words.front().is("more fewer less total of the his her their additional extra other")) {
        words = words.subspan(1);
    }
    return {words.begin(), std::ranges::find(words, false, &Word::content)};
}

} // namespace

Question::Question(QString text) : m_text(std::move(text)) {
    if (m_text.size() <= maxLength) {
        m_words = splitWords(m_text);
        m_quantities = readQuantities(*this);
        findAsking();
    }
}

const Word& Question::word(int index) const {
    static const Word none{.sentence = -1, .clause = -1};
    return index >= 0 && index < std::ssize(m_words) ? m_words[static_cast<std::size_t>(index)] : none;
}

Words Question::between(int first, int end) const {
    const int size = static_cast<int>(m_words.size());
    first = std::clamp(first, 0, size);
    return {m_words.begin() + first, m_words.begin() + std::clamp(end, first, size)};
}

Words Question::runAt(int index, int Word::* part) const {
    int first = index;
    int end = index;
    while (first > std::max(0, index - maxReach) && word(first - 1).*part == word(index).*part) {
        --first;
    }
    while (end < index + maxReach && word(end).*part == word(index).*part) {
        ++end;
    }
    return between(first, end);
}

Words Question::after(const Quantity& quantity, int most) const {
    const int limit =
        std::min(quantity.last + 1 + most,
                 &quantity == &m_quantities.back() ? static_cast<int>(m_words.size()) : std::next(&quantity)->first);
    int end = quantity.last + 1;
    while (end < limit && word(end).clause == word(quantity.last).clause) {
        ++end;
    }
    return between(quantity.last + 1, end);
}

Words Question::before(const Quantity& quantity, int most) const {
    const int limit =
        std::max(quantity.first - most, &quantity == m_quantities.data() ? 0 : std::prev(&quantity)->last + 1);
    int first = quantity.first;
    while (first > limit && word(first - 1).clause == word(quantity.first).clause) {
        --first;
    }
    return between(first, quantity.first);
}

Words Question::thingOf(const Quantity& quantity) const {
    return leadingContent(after(quantity, 4));
}

const Word* Question::eachOf(const Quantity& quantity) const {
    for (const Words words : {after(quantity, 5), before(quantity, 8)}) {
        for (const Word& each : words) {
            const Word& next = word(indexOf(each) + 1);
            if (among(each.text, "each every per /") && next.content && next.clause == each.clause) {
                return &next;
            }
        }
    }
    return nullptr;
}

void Question::findAsking() {
    const int size = static_cast<int>(m_words.size());
    m_askingStart = size == 0 ? 0 : indexOf(sentenceAt(size - 1).front());
    int found = -1;
    for (int at = size - 1; at >= 0 && (found < 0 || word(at).sentence == word(found).sentence); --at) {
        const bool opensClause = word(at - 1).clause != word(at).clause;
        if (among(word(at).text, "how calculate determine compute") ||
            (among(word(at).text, "what find") && (opensClause || found < 0))) {
            found = at;
            if (opensClause) {
                break;
            }
        }
    }
    m_askingStart = found < 0 ? m_askingStart : found;
    m_askingEnd = m_askingStart;
    while (m_askingEnd < size && word(m_askingEnd).sentence == word(m_askingStart).sentence &&
           (m_askingEnd == m_askingStart || !word(m_askingEnd).is("if assuming"))) {
        ++m_askingEnd;
    }
}

Words Question::askedThing() const {
    const Words words = asking();
    for (std::size_t at = 1; at < words.size(); ++at) {
        if (words[at].text == "many" || (words[at].text == "of" && words[at - 1].text == "number")) {
            return leadingContent(words.subspan(at + 1));
        }
    }
    return {};
}

const Unit* Question::askedUnit() const {
    const Words thing = askedThing();
    if (const Unit* unit = thing.empty() ? nullptr : thing.front().unit) {
        return unit;
    }
    const Words words = asking();
    for (std::size_t at = 1; at < words.size(); ++at) {
        if (words[at - 1].text == "in" && words[at].text != words[at].stem && words[at].unit != nullptr) {
            return words[at].unit;
        }
    }
    return nullptr;
}

QString Question::textOf(Words words) const {
    return words.empty() ? "" : m_text.sliced(words.front().start, words.back().end - words.front().start).simplified();
}

QString Question::textOf(const Quantity& quantity) const {
    return textOf(between(quantity.first, quantity.last + 1));
}

QString Question::phraseOf(const Quantity& quantity) const {
    Words rest = after(quantity, 3);
    while (!rest.empty() && !rest.back().content && !rest.back().is("more many much each total")) {
        rest = rest.first(rest.size() - 1);
    }
    return textOf(between(quantity.first, quantity.last + 1 + static_cast<int>(rest.size())));
}

} // namespace pal::explain
