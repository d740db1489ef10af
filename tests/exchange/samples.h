#pragma once

// Apart from the test class, since moc cannot read raw strings.
namespace pal::test {

constexpr const char* promptyVersion1 = R"(---
name: Shop
authors: [someone]
model:
  api: chat
  configuration:
    api_key: sk-plain
    azure_endpoint: ${env:PAL_TEST_SECRET:sk-fallback}
  parameters:
    max_tokens: 300
    top_p: 0.9
    stop: ["\nQ:"]
description: ${env:PAL_TEST_SECRET}
sample:
  shop: {name: Corner}
  shots:
    - {asked: 1 < 2, code: answer = True}
---
System:
Help {{ shop.name | upper }}.
{% for shot in shots %}
user:
{{ shot.asked }}
assistant:
{{ shot.code }}
{% endfor %}
user:
{{question}}
)";

constexpr const char* promptyVersion2 = R"(---
description: Sums --- quickly
model:
  id: some-model
  options: {temperature: 7}
inputs:
  - {name: places, kind: integer, description: Digits, default: 2}
  - {name: history, kind: thread}
  - {name: query, kind: string}
tools: [{name: search, kind: function}]
---

Round to {{places}} places.
  # Developer :
# user: Bob
{{history}}
user[name="Al"]:
{{ query }}
)";

constexpr const char* dspyProgram = R"json({
  "reason.predict": {
    "demos": [{"augmented": true, "question": "Socks?", "full_story": "Two pairs.", "reasoning": "Twice two.", "answer": 4}],
    "signature": {"instructions": "Count.", "fields": [
      {"prefix": "Full Story:", "description": "what happened"}, {"prefix": "Question:", "description": "${question}"},
      {"prefix": "Reasoning: Step by step", "description": "${reasoning}"}, {"prefix": "So it comes to", "description": "a number"}]}
  },
  "solve.code_generate.predict": {
    "demos": [
      {"question": "Two threes?", "reasoning": "Multiply.", "generated_code": "final_answer({'answer': 2 * 3})"},
      {"question": "One seven?", "answer": 7}],
    "signature": {"instructions": "End by calling `final_answer()`.", "fields": [
      {"prefix": "Question:", "description": "${question}"}, {"prefix": "Reasoning:", "description": "${reasoning}"},
      {"prefix": "Code:", "description": "a program"}]}
  },
  "solve.generate_output.predict": {"demos": [{"question": "Two threes?", "code_output": "6", "answer": "6"}]},
  "metadata": {}
})json";

} // namespace pal::test
