/** A hand that points up, 1em wide. The tip of its finger is 40% across, at the top. */
export function Hand() {
  return (
    <svg class="hand" viewBox="0 0 48 56" aria-hidden="true">
      <g
        fill="white"
        stroke="#35241a"
        stroke-width="2.4"
        stroke-linecap="round"
        stroke-linejoin="round"
      >
        <path d="M15 31V6a4.2 4.2 0 0 1 8.4 0v13c1-3 7-3 7.4 1.5 1.5-3 7-2.5 7 2 2-2.5 6.7-1.5 6.7 2.5v9c0 6-3.5 9-4.5 13H19C15 42 8 37 4 31c-2.5-4.5 3-8 6.5-4.5z" />
        <path d="M23.4 19v8M30.8 20.5V28M37.8 22.5V29" />
        <path d="M17.5 47h24v7h-24z" fill="#eab543" />
      </g>
    </svg>
  );
}
