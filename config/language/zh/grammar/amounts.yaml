# Numbers and units.

count: <numeral>
number: "[(-|负|零下) {scale=-1}]<numeral>"
fraction: "{count:over}分之<numeral>|<numeral>/{count:over}"
quantity: "[(-|负) {scale=-1}]<numeral>[又{fraction:plus}]|半 {n=0.5}|<fraction>"
about: 距离|大概|大约|约|差不多|大致|整整|正好|个|上|到 {cost=3}
or_so: 左右|上下|整|的样子

distance: >-
  [<about>](<quantity><length_unit>[半 {n=0.5}]
  |<numeral><metre>(<digit> {unit=0.1} [<digit> {unit=0.01}]|零<digit> {unit=0.01} [厘米|公分]|[零]<numeral>(厘米|公分|cm|{cost=1}) {unit=0.01}))[<or_so>][远|的距离|距离]
metre: (米|公尺|m) {unit=1}
length_unit: >-
  <metre>|(厘米|公分|cm) {unit=0.01}|分米 {unit=0.1}|(毫米|mm) {unit=0.001}|(公里|千米|km) {unit=1000}|尺 {unit=0.333333}|英尺 {unit=0.3048}|英寸 {unit=0.0254}|[小|大]步 {unit=step}

angle: >-
  [<about>](<quantity>((度|°)[角] {unit=1}|弧度 {unit=57.29578}|[个][整](圈[儿]|周)[半 {n=0.5}] {unit=360})|[一]个圈[儿] {n=360}|[一个]直角 {n=90})[<or_so>]
bare_angle: "[个]<tens>"

duration: "[<about>](<time>[[零]<time>]|<numeral>分[钟] {unit=60} <numeral> {unit=1} {cost=1})[<or_so>][的时间]"
time: "<quantity>((秒[钟]|s) {unit=1}|分[钟] {unit=60}|[个](小时|钟头) {unit=3600}|毫秒 {unit=0.001})[半[钟] {n=0.5}]|<numeral>个半(小时|钟头) {n=0.5} {unit=3600}|一刻钟 {n=900}"

speed: >-
  [<about>](<speed_length>(/|每|一)<per_time>|(每|一)<per_time><speed_length>|秒速<speed_length>|时速<speed_length> {scale=0.000277778})
speed_length: "<quantity><length_unit>"
per_time: 秒[钟]|s|分[钟] {scale=0.0166667}|(小时|h) {scale=0.000277778}
a_bit: "[一]点[点][儿]|[一]些|一小段|一段[距离]|一丢丢"

operator: >-
  加[上] {op=+}|减[去|掉] {op=-}|乘[以|上] {op=*}|除以 {op=/}|除 {op=/}
power: "[的]平方 {op=**2}|[的]立方 {op=**3}|的 {op=**} {number}次(方|幂)|(的平方根|开[平]方|开根号) {op=**0.5}|的百分之 {op=*} {number} {op=/100}|的 {op=*} {number} (% {op=/100}|倍)|的一半 {op=/2}"
root: 根号[下]
