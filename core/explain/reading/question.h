#pragma once

#include "core/explain/reading/units.h"
#include "core/explain/reading/words.h"

namespace pal::explain {

struct Quantity {
    enum class Kind : std::uint8_t {
        Plain,
        Percent,
        Share,    ///< "half", "2/3"
        Multiple, ///< "twice", "tripled"
        Ordinal,  ///< "3rd", "Room 3"
        Moment,   ///< Part of a date or of a time of day.
    };

    int first = 0; ///< Its words.
    int last = 0;
    Kind kind = Kind::Plain;
    double value = 0;
    double denominator = 1; ///< Of a share, as it is written.
    double scale = 1;       ///< 12 for "3 dozen", whose value is 36.
    bool inWords = false;
    const Unit* unit = nullptr;
    const Unit* per = nullptr; ///< "day" for "3 pages a day".

    /// 0.15 for 15%.
    [[nodiscard]] double part() const { return kind == Kind::Percent ? value / 100 : value; }
    [[nodiscard]] bool isPart() const { return kind == Kind::Percent || kind == Kind::Share; }
    [[nodiscard]] bool isMinor() const {
        return kind == Kind::Ordinal || kind == Kind::Moment || (kind == Kind::Plain && value <= 1 && isWhole(value));
    }
};

/// A question in English, read as far as word order allows.
class Question {
public:
    /// A longer one is read as if it were empty.
    static constexpr qsizetype maxLength = 50'000;

    explicit Question(QString text);

    [[nodiscard]] const QString& text() const { return m_text; }
    [[nodiscard]] Words words() const { return m_words; }
    [[nodiscard]] const std::vector<Quantity>& quantities() const { return m_quantities; }
    /// An empty word past either end.
    [[nodiscard]] const Word& word(int index) const;
    /// From `first` up to but not including `end`, as far as there are any.
    [[nodiscard]] Words between(int first, int end) const;
    [[nodiscard]] int indexOf(const Word& word) const { return static_cast<int>(&word - m_words.data()); }

    [[nodiscard]] Words clauseAt(int index) const { return runAt(index, &Word::clause); }
    [[nodiscard]] Words sentenceAt(int index) const { return runAt(index, &Word::sentence); }
    /// What follows a quantity in its clause, up to the next one and `most` words at most.
    [[nodiscard]] Words after(const Quantity& quantity, int most) const;
    /// What leads up to it likewise.
    [[nodiscard]] Words before(const Quantity& quantity, int most) const;
    /// The words for what it counts: "red apples" for "5 red apples in a bowl".
    [[nodiscard]] Words thingOf(const Quantity& quantity) const;

    /// The word for what it is a rate of: "box" for "6 pens in each box" and "every box holds 6 pens".
    [[nodiscard]] const Word* eachOf(const Quantity& quantity) const;

    /// The request, from its "how" or "what" to the end of its sentence or to an "if".
    [[nodiscard]] Words asking() const { return between(m_askingStart, m_askingEnd); }
    /// What "how many" is asked of.
    [[nodiscard]] Words askedThing() const;
    /// The unit that the answer is asked in, if any.
    [[nodiscard]] const Unit* askedUnit() const;

    [[nodiscard]] bool mentions(const WordList& list) const { return hasAny(m_words, list); }
    [[nodiscard]] QString textOf(Words words) const;
    [[nodiscard]] QString textOf(const Quantity& quantity) const;
    /// With the words that tell it from others: "3 times a day".
    [[nodiscard]] QString phraseOf(const Quantity& quantity) const;

private:
    [[nodiscard]] Words runAt(int index, int Word::* part) const;
    void findAsking();

    QString m_text;
    std::vector<Word> m_words;
    std::vector<Quantity> m_quantities;
    int m_askingStart = 0;
    int m_askingEnd = 0;
};

/// The quantities among a question's words, in order.
std::vector<Quantity> readQuantities(const Question& question);

} // namespace pal::explain
